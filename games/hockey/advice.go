package hockey

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// Advise gives both sides' plans for both games between two teams. Its figure
// "home" is each side's expected net goals at home, for mixes too.
func (g *game) Advise(a, b Entry) games.Findings {
	all, ok := pairings(a, b)
	if !ok {
		return games.Findings{}
	}
	home := make([]float64, 2)
	for _, p := range all {
		first, second := g.expects.Odds(p.a, p.b), g.expects.Odds(p.b, p.a)
		home[0] += float64(p.chance * first.Value())
		home[1] += float64(p.chance * second.Value())
	}
	findings := games.Findings{Figures: []games.Figure{{Name: "home", Values: []float64{stats.RoundScore(home[0]), stats.RoundScore(home[1])}}}}
	if len(all) > 1 {
		findings.Sections = []games.Section{{Notes: []string{fmt.Sprintf(
			"At home, A nets %s goals per game and B nets %s. For a coach's plans, play two fixed teams.", goals(home[0]), goals(home[1]))}}}
		return findings
	}
	findings.Sections = slices.Concat(g.adviseGame("A", "B", a.team, b.team), g.adviseGame("B", "A", b.team, a.team))
	findings.Sections = append(findings.Sections, games.Section{Notes: []string{
		"Draw a lineup by these chances before each game, and keep it secret.",
		"At home, arrange each line for the most net goals, and once the second line is out, finish in the better of the two ways.",
		"Answers are listed only for the first lines that the away plan uses.",
	}})
	return findings
}

func goals(x float64) string { return text.Number(x, 3) }

func percent(chance float64) string { return text.Number(100*chance, 2) + "%" }

// rarest is the least chance that advice mentions. Anything rarer would print as 0%.
const rarest = 5e-5

func (g *game) adviseGame(homeSide, awaySide string, home, away team) []games.Section {
	p, odds := g.expects.Plan(home, away), g.expects.Odds(home, away)
	order := likeliestFirst(p.Home)
	lineups := games.Section{
		Title:  fmt.Sprintf("%s at home nets %s goals per game (%s). %[1]s's lines:", homeSide, goals(odds.Value()), g.expects.Name()),
		Header: []string{"lineup", "chance", "line a", "line b", "line c"},
	}
	for number, h := range order {
		lineups.Rows = append(lineups.Rows, append([]string{strconv.Itoa(number + 1)}, choiceCells(p.Home[h])...))
	}
	sent := games.Section{
		Title:  fmt.Sprintf("%s's lines away:", awaySide),
		Header: []string{"chance", "send first", "then these", "in either order"},
	}
	answers := games.Section{
		Title:  fmt.Sprintf("%s's answer to the first line, by lineup:", homeSide),
		Header: []string{awaySide + " sends", "send line a with", "send line b with", "send line c with"},
	}
	openings := slices.Clone(p.Openings)
	slices.SortStableFunc(openings, func(a, b coach.Opening) int { return cmp.Compare(openingChance(b), openingChance(a)) })
	for _, o := range openings {
		shown := likeliestFirst(o.Away)
		for _, i := range shown {
			sent.Rows = append(sent.Rows, choiceCells(o.Away[i]))
		}
		if len(shown) > 0 {
			answers.Rows = append(answers.Rows, answerCells(o, order))
		}
	}
	return []games.Section{lineups, sent, answers}
}

// likeliestFirst returns the indices of the choices worth mentioning.
func likeliestFirst(choices []coach.Choice) []int {
	var order []int
	for i, c := range choices {
		if c.Chance >= rarest {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Compare(stats.RoundScore(choices[j].Chance), stats.RoundScore(choices[i].Chance))
	})
	return order
}

func choiceCells(c coach.Choice) []string {
	return []string{percent(c.Chance), c.Lines[0].String(), c.Lines[1].String(), c.Lines[2].String()}
}

func openingChance(o coach.Opening) float64 {
	total := 0.0
	for _, c := range o.Away {
		total += c.Chance
	}
	return stats.RoundScore(total)
}

// answerCells returns the first line, then the lineups that answer it with each
// of their lines. Lineups are numbered by their place in order.
func answerCells(o coach.Opening, order []int) []string {
	cells := []string{o.Away[0].Lines[0].String()}
	for answer := range lineCount {
		var lineups []string
		for number, h := range order {
			if chance := o.Answers[h][answer]; chance > 1-rarest {
				lineups = append(lineups, strconv.Itoa(number+1))
			} else if chance >= rarest {
				lineups = append(lineups, fmt.Sprintf("%d (%s)", number+1, percent(chance)))
			}
		}
		cells = append(cells, cmp.Or(strings.Join(lineups, ", "), "none"))
	}
	return cells
}
