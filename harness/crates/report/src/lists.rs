//! Groups the items of a list, and keeps their order.

use std::collections::BTreeMap;

/// Each key with its items. The groups keep the order in which their keys first appear, which is
/// the order that the user gave.
pub(crate) fn group_by<T, K: Ord + Clone>(
    items: impl IntoIterator<Item = T>,
    key_of: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut index_of_key = BTreeMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        let key = key_of(&item);
        let index = index_of_key.get(&key).copied().unwrap_or(groups.len());
        if index == groups.len() {
            index_of_key.insert(key.clone(), index);
            groups.push((key, Vec::new()));
        }
        let (_, members) = &mut groups[index];
        members.push(item);
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_keep_the_order_of_their_first_items() {
        assert_eq!(group_by([3, 2, 5], |number| number % 2), [(1, vec![3, 5]), (0, vec![2])]);
    }
}
