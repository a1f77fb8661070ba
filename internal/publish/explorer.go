package publish

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

var (
	//go:embed explorer.js
	explorerCode string
	//go:embed explorer.css
	explorerStyle string
)

// An explorer is what the page's script needs besides the tables. With nothing in it, the script only sorts and searches.
type explorer struct {
	// Rows is how many rows of the table each standing has, and Name the heading of the column that names it.
	Rows int    `json:"rows,omitempty"`
	Name string `json:"name,omitempty"`

	Counted string `json:"counted,omitempty"`
	Omitted string `json:"omitted,omitempty"`
	// Meetings are flat, for size: the two standings, their scores, the sign of the first's lead, and any season.
	Meetings []float64 `json:"meetings,omitempty"`
	Stride   int       `json:"stride,omitempty"`
	// With Parts, the script works every meeting out for itself.
	Parts *explorerParts `json:"parts,omitempty"`
}

type explorerParts struct {
	Name     string    `json:"name"`
	Values   []float64 `json:"values"`
	TieShare float64   `json:"tieShare"`
	Levels   [][]int32 `json:"levels"`
}

func (e *explorer) script() (*plots.Script, error) {
	data, err := json.Marshal(e)
	return &plots.Script{Code: explorerCode, Style: explorerStyle, Data: data}, err
}

func explorerOf(result *tournament.Result) *explorer {
	p := result.Pairings
	e := &explorer{Rows: 1, Name: "name", Counted: p.Counted, Stride: 5}
	switch result.Schedule {
	case tournament.Team:
		e.Rows, e.Name = 2, "team"
	case tournament.League:
		e.Stride++
	case tournament.Basic, tournament.Complete:
		e.Omitted = "These are the first duels, without the groups. "
	}
	if p.Parts != nil {
		if result.Repeats > 1 {
			e.Counted += " per match"
		}
		if e.Parts = new(explorerParts(*p.Parts)); len(result.Standings) > limit.PageRows {
			e.Omitted = "Only meetings among the entrants on this page are listed."
		}
		return e
	}
	e.Omitted += p.Omitted
	for _, m := range p.List {
		if max(m.A, m.B) < limit.PageRows/e.Rows {
			cells := []float64{float64(m.A), float64(m.B), shortened(m.Scores[0]), shortened(m.Scores[1]), float64(cmp.Compare(m.Lead, 0)), float64(m.Season)}
			e.Meetings = append(e.Meetings, cells[:e.Stride]...)
		}
	}
	return e
}

// shortened keeps the decimals that tables show.
func shortened(score float64) float64 {
	short, _ := strconv.ParseFloat(text.Number(score, 3), 64) // which cannot fail
	return short
}

// upsets lists the wins over those placed furthest above the winner, with nobody twice on one side.
func upsets(result *tournament.Result) plots.Section {
	const most = 10
	place := func(row int) int { return result.Standings[row].Place }
	var wins []tournament.Pairing
	for _, m := range result.Pairings.List {
		if m.Lead < 0 {
			m.A, m.B, m.Scores = m.B, m.A, [2]float64{m.Scores[1], m.Scores[0]}
		}
		if m.Lead != 0 && place(m.A) > place(m.B) {
			wins = append(wins, m)
		}
	}
	slices.SortStableFunc(wins, func(x, y tournament.Pairing) int { return (place(y.A) - place(y.B)) - (place(x.A) - place(x.B)) })
	table := plots.Table{Header: []string{"place", "winner", "place", "loser", result.Pairings.Counted}}
	var listed []tournament.Pairing
	for _, m := range wins {
		if len(listed) < most && !slices.ContainsFunc(listed, func(l tournament.Pairing) bool { return l.A == m.A || l.B == m.B }) {
			listed = append(listed, m)
			table.Rows = append(table.Rows, []string{
				strconv.Itoa(place(m.A)), result.Standings[m.A].Name, strconv.Itoa(place(m.B)), result.Standings[m.B].Name,
				text.Number(m.Scores[0], 3) + " to " + text.Number(m.Scores[1], 3),
			})
		}
	}
	section := plots.Section{Heading: "Upsets", Text: []string{"Nobody beat anybody who finished above them."}}
	if listed != nil {
		section.Text, section.Tables = []string{"The wins over those who finished furthest above the winner. Nobody is listed twice on one side."}, []plots.Table{table}
	}
	if result.Pairings.Omitted != "" {
		section.Text = append(section.Text, "Not every meeting was looked at; in a large round robin, only those of the leaders and of near rivals.")
	}
	return section
}
