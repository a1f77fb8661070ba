package ga

import "context"

// Neighbourhood is how many members of a ring may be the parents of one place's child.
const Neighbourhood = 3

// Ring seats the members in a circle. Each place gets a child of two among its
// member and the two next to it, and keeps the child if it is no worse. So a good
// idea spreads by at most one place in a generation.
//
// eaopt's ModRing is not used: it crosses and mutates each neighbour in place,
// which loses that member and leaves its fitness on another entry.
func Ring[E any](ctx context.Context, island *Island[E]) error {
	members, n := island.Members, len(island.Members)
	children := make([]Member[E], n)
	for i := range members {
		parents := island.newSelector(ctx, newPool([]Member[E]{members[(i+n-1)%n], members[i], members[(i+1)%n]}, false))
		parents.distinct = true
		if err := parents.fill(children[i : i+1]); err != nil {
			return err
		}
	}
	if err := island.scoreNew(ctx, children); err != nil {
		return err
	}
	for i, child := range children {
		if child.Fitness >= members[i].Fitness {
			members[i] = child
		}
	}
	return nil
}
