package hockey

import (
	"testing"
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
	{Total: 170, MinSkill: 8, MaxSkill: 15, Margin: 2, Pairs: 1, Coach: fastName},
	{Total: 32, MinSkill: 1, MaxSkill: 3, Margin: 2, Pairs: 5, Coach: exactName},
	{Total: 60, MinSkill: 4, MaxSkill: 4, Margin: 15, Pairs: 2, Coach: autoName},
}

func TestPublishedRound(t *testing.T) {
	if got := standard.rules.round(line{7, 8, 4, 5, 6}, line{4, 5, 6, 7, 8}); got != (score{2, 0}) {
		t.Errorf("the score is %v, want 2 to 0", got)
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
