package publish

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// leaders is how many entrants a chart has room for.
const leaders = 20

// Tournament returns a tournament's results. The command is the one that repeats it.
// Its page ends with any more sections.
func Tournament(result *tournament.Result, command string, more ...plots.Section) *Results {
	r := &Results{
		title:    cmp.Or(result.Title, capital(result.Game)+" tournament"),
		explorer: &explorer{},
		summary:  result.Summary(),
		tables:   result.Tables(),
		rejected: result.Rejected,
		command:  command,
		settings: []plots.Fact{
			{Name: "game", Value: result.Game},
			{Name: "rules", Value: result.Rules.String()},
			{Name: "seed", Value: fmt.Sprint(result.Seed)},
			{Name: "schedule", Value: string(result.Schedule)},
		},
	}
	for _, note := range result.Notes {
		r.summary += " " + capital(note) + "."
	}
	if result.Scoring != "" {
		r.settings = append(r.settings, plots.Fact{Name: "scoring", Value: string(result.Scoring)})
	}
	// The meetings are played for some formats only, and must not make the JSON differ.
	bare := *result
	bare.HeadToHead = nil
	r.encode = func(w io.Writer) error { return text.WriteJSON(w, &bare) }
	if table, ok := result.ClassicTable(); ok {
		r.classic = []games.Section{table}
	}
	if table, ok := result.MeetingsTable(); ok {
		if h := result.HeadToHead; h != nil && len(h.Names) < len(result.Standings) {
			table.Notes = append(table.Notes, fmt.Sprintf("Only the top %d are shown.", len(h.Names)))
		}
		r.meetings = &table
	}
	scores := make([]score, len(result.Standings))
	for i, s := range result.Standings {
		scores[i] = score{s.Division, s.Place, s.Name, s.Score}
	}
	r.addScores(scores, result.RankedBy)
	if h := result.HeadToHead; h != nil && len(h.Names) > 1 {
		r.figures = append(r.figures, leadChart(h))
	}
	if result.Pairings != nil {
		r.explorer, r.extras = explorerOf(result), []plots.Section{upsets(result)}
	}
	r.extras = append(r.extras, more...)
	return r
}

// Ratings returns the ratings from battles played elsewhere. Its JSON is that of whole.
func Ratings[T any](title string, ratings tournament.Ratings, rejected []roster.Rejection, command string, whole T) *Results {
	r := &Results{
		title:    cmp.Or(title, "League ratings"),
		explorer: &explorer{},
		summary:  "A rating is the mean worth of an entrant's battles.",
		tables:   []games.Section{ratings.Table()},
		rejected: rejected,
		command:  command,
		encode:   func(w io.Writer) error { return text.WriteJSON(w, whole) },
	}
	scores := make([]score, len(ratings))
	for i, rating := range ratings {
		scores[i] = score{rating.Division, rating.Place, rating.Name, rating.Rating}
	}
	r.addScores(scores, "rating")
	return r
}

func capital(word string) string {
	if word == "" || word[0] >= 0x80 {
		return word
	}
	return strings.ToUpper(word[:1]) + word[1:]
}

type score struct {
	division tournament.Division
	place    int
	name     string
	value    float64
}

// addScores adds each division's winners and a chart of its leaders. There is always a first chart.
func (r *Results) addScores(scores []score, rankedBy string) {
	for len(scores) > 0 || len(r.figures) == 0 {
		size := slices.IndexFunc(scores, func(s score) bool { return s.division != scores[0].division })
		if size < 0 {
			size = len(scores)
		}
		division := scores[:size]
		scores = scores[size:]
		suffix := ""
		if size > 0 && division[0].division != "" {
			suffix = ", " + string(division[0].division) + " division"
		}
		r.headline = append(r.headline, plots.Fact{Name: "First place" + suffix, Value: winners(division)})
		r.figures = append(r.figures, scoreChart(division, rankedBy, suffix))
	}
}

func winners(scores []score) string {
	const most = 3
	var names []string
	for _, s := range scores {
		if s.place == 1 {
			names = append(names, s.name)
		}
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %s", strings.Join(names[:most], ", "), text.Count(len(names)-most, "other", "others"))
	}
	return strings.Join(names, ", ")
}

func scoreChart(scores []score, rankedBy, suffix string) plots.Figure {
	chart := plots.Bars{Title: "Scores" + suffix, Y: plots.Axis{Label: rankedBy}, Series: make([]plots.Series, 1)}
	for _, s := range scores[:min(len(scores), leaders)] {
		chart.Names, chart.Series[0].Y = append(chart.Names, s.name), append(chart.Series[0].Y, s.value)
	}
	caption := "Every entrant, best first."
	if len(scores) > leaders {
		caption = fmt.Sprintf("The top %d of %d.", leaders, len(scores))
	}
	return plots.Figure{Chart: chart, Caption: caption}
}

func leadChart(h *tournament.HeadToHead) plots.Figure {
	names := h.Names[:min(len(h.Names), leaders)]
	chart := plots.HeatMap{Title: "Head to head", X: plots.Axis{Label: "opponent"}, Rows: names, Columns: names, Scale: plots.Axis{Label: "lead"}}
	for i := range names {
		leads := make([]float64, len(names))
		for j := range names {
			leads[j] = h.Scores[i][j] - h.Scores[j][i]
		}
		leads[i] = math.NaN()
		chart.Values = append(chart.Values, leads)
	}
	return plots.Figure{Chart: chart, Caption: "Each row's score against each column, less the column's against the row."}
}

func (r *Results) rejectedTable() games.Section {
	table := games.Section{Title: "Rejected rows", Header: []string{"line", "sent by", "reason"}}
	for _, row := range r.rejected {
		table.Rows = append(table.Rows, []string{strconv.Itoa(row.Line), row.Name, row.Reason})
	}
	return table
}

// settingsTable comes last in Markdown and workbooks. By it, the reader of
// entry files knows that the first table is the one with the entries.
func (r *Results) settingsTable() games.Section {
	table := games.Section{Title: "Settings", Header: []string{"setting", "value"}}
	for _, fact := range r.settings {
		table.Rows = append(table.Rows, []string{fact.Name, fact.Value})
	}
	return table
}
