package spread

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func (s Space) has(entry []int64) bool {
	return len(entry) == s.towns() && slices.Min(entry) >= 0 && (sum(entry) == s.army() || s.HoldBack && sum(entry) < s.army())
}

func TestListIsEveryEntryInOrderFromAnyPlace(t *testing.T) {
	for _, s := range []Space{{[]int{1, 2, 3}, 7, 1, false}, {[]int{1, 2, 3}, 7, 1, true}, {[]int{1}, 7, 1, false}, {[]int{1}, 7, 1, true}, {[]int{1, 2}, 0, 1, true}} {
		var want [][]int64
		var extend func(entry []int64)
		extend = func(entry []int64) {
			if s.has(entry) {
				want = append(want, entry)
			}
			for amount := int64(0); amount <= s.Soldiers && len(entry) < s.towns(); amount++ {
				extend(append(slices.Clip(entry), amount))
			}
		}
		extend(nil)
		count, ok := s.Count()
		if !ok || count != int64(len(want)) {
			t.Fatalf("%+v counts %d, want %d", s, count, len(want))
		}
		for from := range count {
			var got [][]int64
			for entry := range s.List(from, count) {
				got = append(got, slices.Clone(entry))
			}
			if !slices.EqualFunc(got, want[from:], slices.Equal) {
				t.Fatalf("%+v from %d lists %v, want %v", s, from, got, want[from:])
			}
		}
	}
}

func TestHugeAndFractionalSpacesAreNotCounted(t *testing.T) {
	for _, s := range []Space{{make([]int, 1000), 1e9, 1, false}, {make([]int, 3), 1e9, 1, true}, {make([]int, 2), 3, 100, false}} {
		if count, ok := s.Count(); ok {
			t.Errorf("%d towns and %d soldiers count %d", s.towns(), s.Soldiers, count)
		}
	}
}

func TestProposalsStayInTheSpace(t *testing.T) {
	rng := games.Seed(1).Rand()
	for range 300 {
		s := Space{
			Values:   make([]int, []int{1, 2, 3, 10, 41}[rng.IntN(5)]),
			Soldiers: []int64{0, 1, 7, 100, 1e9}[rng.IntN(5)], Unit: []int64{1, 100}[rng.IntN(2)], HoldBack: rng.IntN(2) == 0,
		}
		check := func(how string, entry []int64) []int64 {
			if !s.has(entry) {
				t.Fatalf("%+v: %s gives %v", s, how, entry)
			}
			return entry
		}
		draw := func() []int64 { return check("Draw", s.Draw(s.NewPattern(&rng), &rng)) }
		c, entry := s.Changer([][]int64{draw(), draw()}), draw()
		for range 30 {
			entry = check("Change", c.Change(check("Cross", c.Cross(entry, draw(), &rng)), &rng))
		}
		for neighbour := range c.Neighbours(entry) {
			check("Neighbours", neighbour)
		}
	}
}
