package hockey

import (
	"slices"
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

func TestPublishedRound(t *testing.T) {
	if got := standard.rules.round(line{7, 8, 4, 5, 6}, line{4, 5, 6, 7, 8}); got != (score{2, 0}) {
		t.Errorf("the score is %v, want 2 to 0", got)
	}
}

func TestTableAgreesWithTheRules(t *testing.T) {
	rng := games.Seed(1).Rand()
	for _, rules := range append(variants, DefaultRules()) {
		lines := make([]line, 50)
		for i := range lines {
			for place := range lines[i] {
				lines[i][place] = uint8(rules.MinSkill + rng.IntN(rules.MaxSkill-rules.MinSkill+1))
			}
			slices.Sort(lines[i][:])
			slices.Reverse(lines[i][:])
		}
		nets := rules.lookUpAll(lines, lines)
		for h, home := range lines {
			for a, away := range lines {
				want := rules.round(rules.arrange(home, away), away)
				if got := rules.lookUpRound(home, away); got != want || int(nets[a][h])-lineSize != want.net() {
					t.Fatalf("%+v: %v against %v is %v and nets %d, want %v", rules, home, away, got, int(nets[a][h])-lineSize, want)
				}
			}
		}
	}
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
			if next, _ := standard.transfer(start.team, i/teamSize, i%teamSize, 1); next != start.team {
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
