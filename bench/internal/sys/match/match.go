// Package match pairs the items of two lists by keys that grow looser from stage to stage.
package match

// Stage gives the key of an old and of a new item. An item whose key is "" takes no part.
type Stage[T comparable] struct{ Old, New func(T) string }

// By returns the stage in which both sides have the same kind of key.
func By[T comparable](key func(T) string) Stage[T] { return Stage[T]{key, key} }

// Pair returns the new partner of each old item that has one. Two items become partners in
// the first stage in which they have a key in common that no other item has.
func Pair[T comparable](olds, news []T, stages ...Stage[T]) map[T]T {
	partners, taken := map[T]T{}, map[T]bool{}
	for _, stage := range stages {
		candidates := byKey(news, stage.New)
		for key, old := range byKey(olds, stage.Old) {
			found := candidates[key]
			if _, paired := partners[old[0]]; key != "" && !paired && len(old) == 1 && len(found) == 1 && !taken[found[0]] {
				partners[old[0]], taken[found[0]] = found[0], true
			}
		}
	}
	return partners
}

func byKey[T comparable](items []T, keyOf func(T) string) map[string][]T {
	index := make(map[string][]T, len(items))
	for _, item := range items {
		key := keyOf(item)
		index[key] = append(index[key], item)
	}
	return index
}
