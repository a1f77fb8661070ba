package hockey

import (
	"strings"
	"testing"

	"github.com/contender/contender/games"
)

var standard = mustOpen(DefaultRules())

func mustOpen(rules Rules) *game {
	g, err := New(rules)
	if err != nil {
		panic(err)
	}
	return g.(*game)
}

// variants are rules at the edges of what is allowed.
var variants = []Rules{
	{Total: 45, MinSkill: 0, MaxSkill: 6, Margin: 1, Pairs: 3, Coach: autoName},
	{Total: 220, MinSkill: 0, MaxSkill: 30, Margin: 9, Pairs: 1, Coach: fastName},
	{Total: 32, MinSkill: 1, MaxSkill: 3, Margin: 2, Pairs: 5, Coach: exactName},
	{Total: 60, MinSkill: 4, MaxSkill: 4, Margin: 30, Pairs: 2, Coach: autoName},
}

func TestBadRulesAreRefused(t *testing.T) {
	for _, c := range []struct{ key, value, want string }{
		{"total", "166", "total must be from 15 to 165"},
		{"min_skill", "-1", "min_skill must be from 0"},
		{"max_skill", "31", "max_skill must be from 1 to 30"},
		{"margin", "0", "margin must be from 1"},
		{"pairs", "0", "pairs must be from 1"},
		{"coach", "exat", "exact"},
	} {
		_, err := Kind().Open(games.RuleChoice{Settings: []games.Setting{{Key: c.key, Value: c.value}}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%s gives %v, want %q", c.key, c.value, err, c.want)
		}
	}
}

func TestNeighboursAreOnePointAway(t *testing.T) {
	rng := games.Seed(2).Rand()
	for range 50 {
		start, want := standard.Random(&rng), map[team]bool{}
		for i := range teamSize * teamSize {
			next := start.team
			next[i/teamSize]--
			next[i%teamSize]++
			if next = next.Sorted(); next != start.team && next[0] <= 11 && next[teamSize-1] >= 1 {
				want[next] = true
			}
		}
		for next := range standard.Neighbours(start) {
			if !want[next.team] {
				t.Fatalf("%v is repeated, or is no neighbour of %v", next, start)
			}
			delete(want, next.team)
		}
		if len(want) > 0 {
			t.Fatalf("%v lacks the neighbours %v", start, want)
		}
	}
}

func TestGenomesAreAllTheTeams(t *testing.T) {
	all, count, _ := standard.Genomes()
	seen := map[team]bool{}
	for entry := range all {
		if parsed, err := standard.Parse(entry.String()); err != nil || parsed != entry {
			t.Fatalf("%v reads back as %v, %v", entry, parsed, err)
		}
		seen[entry.team] = true
	}
	if count != 70922 || len(seen) != count {
		t.Errorf("counted %d teams and listed %d, want 70922", count, len(seen))
	}
}
