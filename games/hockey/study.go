package hockey

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/teams"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/stats"
)

// Studies answers the three questions of the course, and measures the adaptive manager.
func (g *game) Studies() []games.Study {
	return []games.Study{
		newStudy("circles", true, g.studyCircles,
			"lines", "circles", "team_circles", "average_circles", "away_circles"),
		newStudy("home-and-away", true, g.studyLines,
			"average_lines", "correlation", "shared_best", "home_spread", "away_spread", "totals", "totals_differing"),
		newStudy("teams", false, g.studyTeams,
			"teams", "correlation", "top_half_both", "top_tenth_both", "best_home", "best_away", "best_pair"),
		newStudy("sparring", false, g.studySparring, sparringFigures()...),
	}
}

// A report is what a study found: sections, and a value for each of its figures.
type report struct {
	sections []games.Section
	figures  []float64
}

func newStudy(name string, exact bool, run func(context.Context, games.Seed, int) (report, error), figures ...string) games.Study {
	return games.Study{Name: name, Figures: figures, Exact: exact, Run: func(ctx context.Context, seed games.Seed, workers int) (games.Findings, error) {
		r, err := run(ctx, seed, workers)
		if err != nil {
			return games.Findings{}, fmt.Errorf("the study %s: %w", name, err)
		}
		findings := games.Findings{Sections: r.sections}
		for i, value := range r.figures {
			findings.Figures = append(findings.Figures, games.Figure{Name: figures[i], Values: []float64{stats.RoundScore(value)}})
		}
		return findings, nil
	}}
}

// sparringOpponents are those that the adaptive manager is measured against.
func sparringOpponents() []string { return players[slices.Index(players, equilibriumName):] }

func sparringFigures() (names []string) {
	for _, opponent := range sparringOpponents() {
		names = append(names, strings.ReplaceAll(opponent, "-", "_"))
	}
	return names
}

// studySparring plays one series between the adaptive manager and each of those opponents.
func (g *game) studySparring(ctx context.Context, seed games.Seed, workers int) (report, error) {
	opponents := sparringOpponents()
	nets := make([]float64, len(opponents))
	err := parallel.Do(ctx, workers, len(opponents), func(i int) error {
		series := g.series(ctx, Entry{manager: named(adaptiveName)}, Entry{manager: named(opponents[i])}, seed.For(opponents[i]), g.rules.Pairs)
		nets[i] = games.ByNetPoints.Edge(series) / float64(g.rules.Pairs)
		return context.Cause(ctx)
	})
	return report{figures: nets}, err
}

// A lineTable is every line that the skills allow, and every round between them.
type lineTable struct {
	lines  []line
	rounds [][]uint8
}

// mostStudiedSkills keeps a lineTable to 11,628 lines, whose rounds take 135 MB.
const mostStudiedSkills = 15

func (g *game) lineTable() (lineTable, error) {
	r := &g.rules
	if skills := r.MaxSkill - r.MinSkill + 1; skills > mostStudiedSkills {
		return lineTable{}, fmt.Errorf("%d skills make too many lines to try; keep to %d", skills, mostStudiedSkills)
	}
	var players []uint8
	for skill := r.MaxSkill; skill >= r.MinSkill; skill-- {
		players = append(players, slices.Repeat([]uint8{uint8(skill)}, lineSize)...)
	}
	lines := coach.Lines(players)
	return lineTable{lines, g.teams.LookUpAll(lines, lines)}, nil
}

// net returns home's net goals in a round between two of the lines.
func (l lineTable) net(home, away int) int { return int(l.rounds[away][home]) - lineSize }

// byTotal lists the lines by the total of their skills.
func (l lineTable) byTotal() [][]int {
	lists := make([][]int, lineSize*topSkill+1)
	for i, players := range l.lines {
		lists[teams.Total(players[:])] = append(lists[teams.Total(players[:])], i)
	}
	return lists
}

// averageTotal returns the total of a line that has its share of a team's skill, rounded down.
func (r *Rules) averageTotal() int { return r.Total / lineCount }

// correlation returns Pearson's coefficient, or 0 if either list is constant.
func correlation(x, y []float64) float64 {
	if slices.Min(x) == slices.Max(x) || slices.Min(y) == slices.Max(y) {
		return 0
	}
	return stat.Correlation(x, y, nil)
}

// ranked returns the indices of values, greatest first.
func ranked(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	return order
}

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
