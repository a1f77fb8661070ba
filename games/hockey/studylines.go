package hockey

import (
	"context"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
)

// shown is the number of lines or teams in a study's list of the best.
const shown = 10

// studyLines asks whether the best lines at home are the best away. More skill
// always helps, so each line meets only the lines of its own total.
func (g *game) studyLines(ctx context.Context, _ games.Seed, _ int) (report, error) {
	l, err := g.lineTable()
	if err != nil {
		return report{}, err
	}
	var totals, differing float64
	for _, lines := range l.byTotal() {
		if len(lines) < 2 {
			continue
		}
		home, away := l.ratings(lines)
		bestHome, bestAway, shared := slices.Max(home), slices.Max(away), false
		for i := range lines {
			shared = shared || home[i] == bestHome && away[i] == bestAway
		}
		if totals++; !shared {
			differing++
		}
	}

	average := l.byTotal()[g.rules.averageTotal()]
	home, away := l.ratings(average)
	bestHome, bestAway := ranked(home)[:min(shown, len(average))], ranked(away)[:min(shown, len(average))]
	section := games.Section{
		Title:  fmt.Sprintf("The best of the %d lines that add up to %d", len(average), g.rules.averageTotal()),
		Header: []string{"best at home", "at home", "away", "best away", "at home", "away"},
		Notes: []string{
			"Figures are a line's net goals per round against all of these lines, exactly.",
			fmt.Sprintf("For %v of the %v totals that several lines have, no line is the best both at home and away.", differing, totals),
		},
	}
	var shared, homeSpread, awaySpread float64
	for place, h := range bestHome {
		a := bestAway[place]
		homeLine, awayLine := l.lines[average[h]], l.lines[average[a]]
		section.Rows = append(section.Rows, []string{
			homeLine.String(), goals(home[h]), goals(away[h]), awayLine.String(), goals(home[a]), goals(away[a]),
		})
		homeSpread += float64(homeLine[0]-homeLine[lineSize-1]) / float64(len(bestHome))
		awaySpread += float64(awayLine[0]-awayLine[lineSize-1]) / float64(len(bestHome))
		if slices.Contains(bestAway, h) {
			shared++
		}
	}
	figures := []float64{float64(len(average)), correlation(home, away), shared, homeSpread, awaySpread, totals, differing}
	return report{[]games.Section{section}, figures}, context.Cause(ctx)
}

// ratings returns each line's mean net goals against all of them, at home and away.
func (l lineTable) ratings(lines []int) (home, away []float64) {
	for _, x := range lines {
		var atHome, atAway int
		for _, y := range lines {
			atHome, atAway = atHome+l.net(x, y), atAway-l.net(y, x)
		}
		home = append(home, float64(atHome)/float64(len(lines)))
		away = append(away, float64(atAway)/float64(len(lines)))
	}
	return home, away
}
