// libstdc++ moves a map's or a set's iterator in its shared library, where AddressSanitizer sees
// nothing. These take the place of its functions, so that a step from an erased entry is
// reported. libc++ takes those steps in its headers, in plain sight.
#include <map>

#ifdef __GLIBCXX__
namespace {

using TreeNode = std::_Rb_tree_node_base;
using TreeSide = TreeNode* TreeNode::*;

// The header is end(). It and the root are each other's parent, but only the header is red. Its
// children are the first node and the last.
bool is_header(const TreeNode* node) {
  return node->_M_color == std::_S_red && node->_M_parent->_M_parent == node;
}

TreeNode* step_from(const TreeNode* node, TreeSide ahead, TreeSide behind) {
  if (TreeNode* next = node->*ahead) {
    while (next->*behind != nullptr) next = next->*behind;
    return next;
  }
  while (!is_header(node->_M_parent) && node == node->_M_parent->*ahead) node = node->_M_parent;
  return node->_M_parent;
}

TreeNode* next_node(const TreeNode* node) {
  return step_from(node, &TreeNode::_M_right, &TreeNode::_M_left);
}

TreeNode* previous_node(const TreeNode* node) {
  return is_header(node) ? node->_M_right
                         : step_from(node, &TreeNode::_M_left, &TreeNode::_M_right);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-*)
namespace std {
TreeNode* _Rb_tree_increment(TreeNode* node) noexcept {
  return next_node(node);
}
const TreeNode* _Rb_tree_increment(const TreeNode* node) noexcept {
  return next_node(node);
}
TreeNode* _Rb_tree_decrement(TreeNode* node) noexcept {
  return previous_node(node);
}
const TreeNode* _Rb_tree_decrement(const TreeNode* node) noexcept {
  return previous_node(node);
}
}  // namespace std
// NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-*)
#endif
