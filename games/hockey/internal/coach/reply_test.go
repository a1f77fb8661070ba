package coach

import (
	"math"
	"testing"

	"github.com/contender/contender/games"
)

func TestEveryFirstLineHasASoundAnswer(t *testing.T) {
	r, rng := &standardVariant.Rules, games.Seed(1).Rand()
	for range 6 {
		home, away := standard().FirstPopulation.Draw(&rng), standard().FirstPopulation.Draw(&rng)
		plan, odds := standardExact.Plan(home, away), standardExact.Odds(home, away)
		for _, first := range Lines(away[:]) {
			answers, err := r.Answers(plan, away, first)
			if err != nil {
				t.Fatal(err)
			}
			for _, sent := range away.Completions(first) {
				net := 0.0
				for h, choice := range plan.Home {
					for answer, chance := range answers[h] {
						net += choice.Chance * chance * float64(r.lookUpGame(choice.Lines, sent, answer).Net())
					}
				}
				if net < odds.Value()-1e-5 {
					t.Fatalf("%v nets %v against %v, but the game is worth %v", home, net, sent, odds.Value())
				}
			}
		}
	}
}

func TestCompletionsAreAllTheSplits(t *testing.T) {
	rng := games.Seed(2).Rand()
	for range 10 {
		team := standard().FirstPopulation.Draw(&rng)
		all := newLineups(team)
		for first := range all.lines {
			splits := all.appendOpening(nil, first)
			got := team.Completions(all.lines[first])
			for _, lineup := range got {
				if left, ok := team.Without(lineup[:]...); !ok || len(left) > 0 || TemplateOf(lineup).Lineup(team) != lineup {
					t.Fatalf("%v is no lineup of %v, or its template forms another", lineup, team)
				}
			}
			if len(got) != len(splits) {
				t.Fatalf("%v has %d completions in %v, want %d", all.lines[first], len(got), team, len(splits))
			}
		}
	}
}

func TestBestAtHomeAgreesWithPlayingEveryLineup(t *testing.T) {
	r, rng := &standardVariant.Rules, games.Seed(3).Rand()
	for range 10 {
		home, away := standard().FirstPopulation.Draw(&rng), standard().Uniform.Draw(&rng)
		// Two first lines, with two ways to go on from each.
		var openings [2][]Choice
		for i, lines := 0, Lines(away[:]); i < len(openings); i++ {
			rest := away.Completions(lines[i*(len(lines)/2)])
			openings[i] = []Choice{{rest[0], 0.125}, {rest[len(rest)-1], 0.375}}
		}
		play := func(lineup Lineup) (net float64) {
			for _, choices := range openings {
				for _, c := range choices {
					net += c.Chance * float64(r.lookUpGame(lineup, c.Lines, r.BestAnswer(lineup, choices)).Net())
				}
			}
			return net
		}
		all, want := newLineups(home), math.Inf(-1)
		for _, s := range all.splits {
			want = max(want, play(all.lineup(s)))
		}
		best, net := r.BestAtHome(home, []Choice{openings[0][0], openings[1][0], openings[0][1], openings[1][1]})
		if net != want || play(best) != want {
			t.Errorf("%v is said to net %v and nets %v, want %v", best, net, play(best), want)
		}
	}
}
