package conformance

import (
	"fmt"
	"slices"
	"strings"
)

func (s subject[E]) checkParts() error {
	parts, ok := s.game.PartScorer.Parts(s.entries)
	if !ok {
		return nil
	}
	if len(parts.Levels) != len(parts.Values) || slices.ContainsFunc(parts.Levels, func(levels []int32) bool { return len(levels) != len(s.entries) || slices.Min(levels) < 0 }) {
		return fmt.Errorf("give Levels a list for each of the %d Values, and in it a number from 0 for each of the %d entries", len(parts.Values), len(s.entries))
	}
	for i, a := range s.entries {
		if strings.Count(s.game.Format(a), ",") != len(parts.Values)-1 {
			return fmt.Errorf("%s is not the amounts of %d parts, joined by commas", s.spell(a), len(parts.Values))
		}
		j, points := (i+1)%len(s.entries), 0.0
		for part, levels := range parts.Levels {
			if levels[i] > levels[j] {
				points += parts.Values[part]
			} else if levels[i] == levels[j] {
				points += parts.Values[part] * parts.TieShare
			}
		}
		if played := s.game.Play(a, s.entries[j], seed).Points[0]; !near(points, played, 1e-9) {
			return fmt.Errorf("%s: the parts give the first %v points, but Play gives it %v", s.spell(a, s.entries[j]), points, played)
		}
	}
	return nil
}
