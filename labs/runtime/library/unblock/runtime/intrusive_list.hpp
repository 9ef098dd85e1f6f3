// An intrusive list: the links are inside the items. So joining one allocates nothing, and an item
// that is destroyed leaves its list by itself.
#pragma once

namespace unblock {

template <class Item>
class IntrusiveList;

// An item has one of these for each list that it can be in at the same time.
template <class Item>
class ListHook {
 public:
  explicit ListHook(Item* item) : item_{item} {}
  ListHook(const ListHook&) = delete;
  ListHook& operator=(const ListHook&) = delete;
  ~ListHook() { unlink(); }

  bool is_linked() const { return next_ != nullptr; }
  void unlink() {
    if (!is_linked()) return;
    previous_->next_ = next_;
    next_->previous_ = previous_;
    next_ = nullptr;
  }

 private:
  friend IntrusiveList<Item>;

  Item* item_;
  ListHook* previous_ = nullptr;
  ListHook* next_ = nullptr;
};

// It owns none of its items.
template <class Item>
class IntrusiveList {
 public:
  IntrusiveList() {
    ends_.previous_ = &ends_;
    ends_.next_ = &ends_;
  }
  ~IntrusiveList() {
    while (!empty()) pop_front();
  }

  bool empty() const { return ends_.next_ == &ends_; }
  Item& front() const { return *ends_.next_->item_; }
  Item& back() const { return *ends_.previous_->item_; }

  // Takes the item out of any list that this link was in.
  void push_back(ListHook<Item>& link) {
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
    for (ListHook<Item>* link = ends_.next_; link != &ends_; link = link->next_)
      visit(*link->item_);
  }

 private:
  ListHook<Item> ends_{nullptr};  // The list is a ring, and this joins its last item to its first.
};

}  // namespace unblock
