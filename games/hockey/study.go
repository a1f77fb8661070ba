package hockey

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/stats"
)

// Studies answers the three questions of the course.
func (g *game) Studies() []games.Study {
	return []games.Study{
		newStudy("circles", true, g.studyCircles,
			"lines", "circles", "team_circles", "average_circles", "away_circles"),
		newStudy("home-and-away", true, g.studyLines,
			"average_lines", "correlation", "shared_best", "home_spread", "away_spread", "totals", "totals_differing"),
		newStudy("teams", false, g.studyTeams,
			"teams", "correlation", "top_half_both", "top_tenth_both", "best_home", "best_away", "best_pair"),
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
	return lineTable{lines, g.scoring.LookUpAll(lines, lines)}, nil
}

// net returns home's net goals in a round between two of the lines.
func (l lineTable) net(home, away int) int { return int(l.rounds[away][home]) - lineSize }

// byTotal lists the lines by the total of their skills.
func (l lineTable) byTotal() [][]int {
	lists := make([][]int, lineSize*topSkill+1)
	for i, players := range l.lines {
		lists[total(players[:])] = append(lists[total(players[:])], i)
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
