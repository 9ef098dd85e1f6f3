// An intrusive list: the links are inside the items. So joining one allocates nothing, and an item
// that is destroyed leaves its list by itself.
#pragma once

namespace unblock {

template <class Item>
class List;

// An item has one of these for each list that it can be in at the same time.
template <class Item>
class Link {
 public:
  explicit Link(Item* item) : item_{item} {}
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link() { unlink(); }

  bool is_linked() const { return next_ != nullptr; }
  void unlink() {
    if (!is_linked()) return;
    previous_->next_ = next_;
    next_->previous_ = previous_;
    next_ = nullptr;
  }

 private:
  friend List<Item>;

  Item* item_;
  Link* previous_ = nullptr;
  Link* next_ = nullptr;
};

// It owns none of its items.
template <class Item>
class List {
 public:
  List() {
    ends_.previous_ = &ends_;
    ends_.next_ = &ends_;
  }
  ~List() {
    while (!empty()) pop_front();
  }

  bool empty() const { return ends_.next_ == &ends_; }
  Item& front() const { return *ends_.next_->item_; }
  Item& back() const { return *ends_.previous_->item_; }

  // Takes the item out of any list that this link was in.
  void push_back(Link<Item>& link) {
    link.unlink();
    link.previous_ = ends_.previous_;
    link.next_ = &ends_;
    ends_.previous_->next_ = &link;
    ends_.previous_ = &link;
  }
  Item& pop_front() {
    Item& first = front();
    ends_.next_->unlink();
    return first;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (Link<Item>* link = ends_.next_; link != &ends_; link = link->next_) visit(*link->item_);
  }

 private:
  Link<Item> ends_{nullptr};  // The list is a ring, and this joins its last item to its first.
};

}  // namespace unblock
