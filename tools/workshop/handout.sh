# shellcheck shell=bash disable=SC2154
# A copy of the course for a class.

# In a clone, a file that git does not know is the teacher's own. Each name ends with a NUL.
list_course_files() {
  if [ -e .git ]; then
    git ls-files -z
  else
    find workshop CMake* {README,CHANGELOG}.md environment.yml .c* .git?* .devcontainer step0* \
      benchmarks common docs labs tools -name node_modules -prune -o ! -type d -print0
  fi
}

list_handout_files() {
  local file
  list_course_files | while IFS= read -r -d '' file; do
    case /$file in
      */spoilers/* | /docs/slides/* | */mine.* | /tools/browser/slides.test.js) ;;
      *) [ ! -e "$file" ] || printf '%s\0' "$file" ;;
    esac
  done
}

# The pages lose their links to what has been left out, and the sentences that offer a hint.
# shellcheck disable=SC2016 # Those are perl's variables.
withdraw_offers() {
  find . -name '*.md' -print0 | xargs -0 perl -0777 -pi -e '
    s{\[([^][]*)\]\([^)]*\b(spoilers|slides)/[^)]*\)}{$1}g;
    next if $ARGV =~ m{/docs/(developing|teaching)};
    my $inside = qr{(?:[^.\n]|\.(?=\S)|\n(?!\n))*?};
    my $offer = qr{(?=\S)$inside`(?:\./workshop )?(?:hint|solution)\b$inside\.(?=\s)};
    s{(?<=\.)[ \n]$offer}{}g;
    s{(?<=\n\n)$offer\s+}{}g;' || return
  perl -pi -e 's/^(  (?:hint|solution|slides) .*?|      --(?:solution|to) .*?)(?<=  )\S.*/$1(not in this copy)/' \
    tools/workshop/help.txt
}

command_handout() {
  [[ $# -eq 1 && $1 == [!-]* ]] || refuse "name a new folder, as in: ./workshop handout ~/class"
  if [ -e "$1" ] || [ -L "$1" ]; then
    [[ -d $1 && -z $(ls -A "$1") ]] || refuse "$1 is there already, and handout overwrites nothing"
  fi
  mkdir -p "$1" || refuse "cannot make $1"
  local trouble="the copy in $1 is not whole; the cause is above"
  (cd "$root" && list_handout_files | tar -c -f - --null -T -) | tar -x -f - -C "$1" || refuse "$trouble"
  (CDPATH='' cd "$1" && withdraw_offers) || refuse "$trouble"
  echo "$1 holds the course, with no git history, hints, solutions or slides."
}
