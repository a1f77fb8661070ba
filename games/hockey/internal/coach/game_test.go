package coach

import (
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func TestPublishedRound(t *testing.T) {
	if got := standardVariant.Rules.Round(Line{7, 8, 4, 5, 6}, Line{4, 5, 6, 7, 8}); got != (Score{2, 0}) {
		t.Errorf("the score is %v, want 2 to 0", got)
	}
}

func TestTableAgreesWithTheRules(t *testing.T) {
	rng := games.Seed(1).Rand()
	for _, v := range append(variants, standardVariant) {
		rules := v.Rules
		lines := make([]Line, 50)
		for i := range lines {
			for place := range lines[i] {
				lines[i][place] = uint8(rules.MinSkill + rng.IntN(rules.MaxSkill-rules.MinSkill+1))
			}
			slices.Sort(lines[i][:])
			slices.Reverse(lines[i][:])
		}
		nets := rules.LookUpAll(lines, lines)
		for h, home := range lines {
			for a, away := range lines {
				want := rules.Round(rules.Arrange(home, away), away)
				if got := rules.LookUpRound(home, away); got != want || int(nets[a][h])-LineSize != want.Net() {
					t.Fatalf("%+v: %v against %v is %v and nets %d, want %v", rules, home, away, got, int(nets[a][h])-LineSize, want)
				}
			}
		}
	}
}
