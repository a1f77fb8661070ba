package evolve

import (
	"math/rand"
	"slices"

	"github.com/MaxHalford/eaopt"
)

// renew keeps an island's elite and replaces everyone else, as the model says.
func (isle *island[E]) renew(pop *eaopt.Population) error {
	members := ranked(membersOf[E](pop.Individuals))
	if *isle.Niching {
		members = isle.cleared(members)
	}
	model, elite := isle.Model, members[:*isle.Elite]
	if isle.stale(members) {
		model, elite = RandomSearch, nil
	}

	children := pop.Individuals[len(elite):]
	random := pick(model == RandomSearch, len(children), int(*isle.Immigrants*float64(len(children))))
	for i := range random {
		children[i] = isle.individual(member[E]{entry: isle.game.Random(&isle.rng.Rand)})
	}
	children = children[random:]
	if model == HillClimbing {
		for i := range children {
			children[i] = isle.individual(members[0])
			children[i].Mutate(pop.RNG)
		}
	} else {
		breed := eaopt.ModGenerational{
			Selector:  &selector[E]{island: isle, ranking: members},
			CrossRate: *isle.CrossoverRate,
			MutRate:   *isle.MutationRate,
		}
		if err := breed.Apply(&eaopt.Population{Individuals: children, RNG: pop.RNG}); err != nil {
			return err
		}
	}
	for i := range elite {
		elite[i].age++
	}
	isle.fill(pop.Individuals, elite)
	return nil
}

// stale reports whether an island should start afresh: its best entry has stood
// long enough, and the champion lives elsewhere.
func (isle *island[E]) stale(members []member[E]) bool {
	return *isle.Restart > 0 && members[0].age >= *isle.Restart &&
		!slices.ContainsFunc(members, func(m member[E]) bool { return m.champion })
}

// cleared reorders ranked members so that the best of each leading idea comes
// first and the crowds around them last. It is Pétrowski's clearing ("A
// clearing procedure as a niching method for genetic algorithms", 1996) with
// only as many niches as there is an elite, which keeps its cost linear.
func (isle *island[E]) cleared(members []member[E]) []member[E] {
	niches := max(*isle.Elite, 1)
	room := len(members) / (2 * niches)
	var leaders, followers, crowd []member[E]
	sizes := make([]int, niches)
	for _, m := range members {
		niche := 0
		for niche < len(leaders) && isle.operators.distance(m.entry, leaders[niche].entry) >= 1 {
			niche++
		}
		switch {
		case niche == niches:
			followers = append(followers, m)
		case niche == len(leaders):
			leaders = append(leaders, m)
		case sizes[niche] < room:
			sizes[niche]++
			followers = append(followers, m)
		default:
			crowd = append(crowd, m)
		}
	}
	return append(append(append(members[:0], leaders...), followers...), crowd...)
}

// A selector is tournament selection from a ranking. It stands in for
// eaopt.SelTournament, which takes time in proportion to the population for
// each parent and refuses small ones.
type selector[E any] struct {
	island  *island[E]
	ranking []member[E] // best first
	parents eaopt.Individuals
}

// Apply returns copies of n parents, in a slice that the next call reuses.
func (s *selector[E]) Apply(n uint, _ eaopt.Individuals, _ *rand.Rand) (eaopt.Individuals, []int, error) {
	s.parents = s.parents[:0]
	for range n {
		best := len(s.ranking)
		for range s.island.Selection {
			best = min(best, s.island.rng.IntN(len(s.ranking)))
		}
		s.parents = append(s.parents, s.island.individual(s.ranking[best]))
	}
	return s.parents, nil, nil
}

func (s *selector[E]) Validate() error { return nil }
