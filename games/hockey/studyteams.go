package hockey

import (
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/parallel"
)

// Every team meets a small panel of opponents. The best by each measure then
// meet a large, fresh one, so that luck in the first is not reported as strength.
const (
	smallPanel = 16
	largePanel = 500
	finalists  = 100
)

// ratings are teams' mean net goals against a panel.
type ratings struct {
	teams            []team
	home, away, pair []float64
}

// studyTeams asks which teams can form good lines both at home and away.
func (g *game) studyTeams(ctx context.Context, seed games.Seed, workers int) (report, error) {
	genomes, count, ok := g.Genomes()
	if !ok {
		return report{}, fmt.Errorf("%d teams are too many to try; the most is %d", count, mostGenomes)
	}
	var teams []team
	for entry := range genomes {
		teams = append(teams, entry.team)
	}
	all, err := g.ratings(ctx, teams, g.panel(smallPanel, seed.Key(0)), workers)
	if err != nil {
		return report{}, err
	}
	final, err := g.ratings(ctx, all.finalists(), g.panel(largePanel, seed.Key(1)), workers)
	if err != nil {
		return report{}, err
	}
	sections := []games.Section{
		final.best("The best teams over a pair", final.pair),
		final.best("The best teams at home", final.home),
		final.best("The best teams away", final.away),
	}
	half, tenth := all.goodAtBoth(2), all.goodAtBoth(10)
	sections[len(sections)-1].Notes = []string{
		fmt.Sprintf("Figures are net goals per game with the fast coach, sampled against %d opponents drawn evenly from all teams.", largePanel),
		fmt.Sprintf("Against %d such opponents, %d of all %d teams are in the top half both at home and away, and %d in the top tenth.",
			smallPanel, half, count, tenth),
	}
	return report{sections, []float64{
		float64(count), correlation(all.home, all.away), float64(half), float64(tenth),
		slices.Max(final.home), slices.Max(final.away), slices.Max(final.pair),
	}}, nil
}

// panel draws a team from each of size equal stretches of the numbered teams, which
// varies less than drawing them all from the whole.
func (g *game) panel(size int, seed games.Seed) []team {
	count, rng := g.teams.Count(), seed.Rand()
	panel := make([]team, size)
	for i := range panel {
		panel[i] = g.teams.Numbered((i*count + rng.IntN(count)) / size)
	}
	return panel
}

func (g *game) ratings(ctx context.Context, teams, panel []team, workers int) (ratings, error) {
	n := len(teams)
	f := ratings{teams, make([]float64, n), make([]float64, n), make([]float64, n)}
	err := parallel.Do(ctx, workers, n, func(i int) error {
		var home, away float64
		for _, opponent := range panel {
			first, second := g.teams.Fast.Odds(teams[i], opponent), g.teams.Fast.Odds(opponent, teams[i])
			home, away = home+first.Value(), away-second.Value()
		}
		size := float64(len(panel))
		f.home[i], f.away[i], f.pair[i] = home/size, away/size, (home+away)/size
		return nil
	})
	return f, err
}

// finalists returns the teams that are among the best by any measure.
func (f ratings) finalists() []team {
	var teams []team
	for _, measure := range [][]float64{f.pair, f.home, f.away} {
		for _, i := range ranked(measure)[:min(finalists, len(measure))] {
			if !slices.Contains(teams, f.teams[i]) {
				teams = append(teams, f.teams[i])
			}
		}
	}
	return teams
}

// goodAtBoth counts the teams in the top one of so many parts, both at home and away.
func (f ratings) goodAtBoth(parts int) int {
	last := (len(f.teams) - 1) / parts
	leastHome, leastAway := f.home[ranked(f.home)[last]], f.away[ranked(f.away)[last]]
	count := 0
	for i := range f.teams {
		if f.home[i] >= leastHome && f.away[i] >= leastAway {
			count++
		}
	}
	return count
}

func (f ratings) best(title string, measure []float64) games.Section {
	section := games.Section{Title: title, Header: []string{"team", "at home", "away", "pair"}}
	for _, i := range ranked(measure)[:min(shown, len(measure))] {
		section.Rows = append(section.Rows, []string{coach.Spell(f.teams[i][:], ","), goals(f.home[i]), goals(f.away[i]), goals(f.pair[i])})
	}
	return section
}
