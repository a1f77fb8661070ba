package cli

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A record is an entry's expected result against a field.
type record struct {
	Entry   string  `json:"entry"`
	Wins    float64 `json:"wins"`
	Ties    float64 `json:"ties"`
	Losses  float64 `json:"losses"`
	Score   float64 `json:"score"`
	Margin  float64 `json:"margin,omitempty"`
	Fitness float64 `json:"fitness"`
	Method  string  `json:"method"`
	arena.Likeness
}

func newRecord[E any](game *games.Capabilities[E], r reply.Record[E]) record {
	score := game.Info.Ranking.Score(r.Total)
	return record{
		Entry: game.Format(r.Entry), Wins: tidy(r.Total.Wins), Ties: tidy(r.Total.Ties), Losses: tidy(r.Total.Losses),
		Score: tidy(score), Margin: tidy(r.Margin), Fitness: score / math.Round(r.Total.Matches()), Method: r.Method,
	}
}

var recordHeader = []string{"entry", "wins", "ties", "losses", "score", "per match"}

func (r record) cells() []string {
	return []string{r.Entry, text.Number(r.Wins, 2), text.Number(r.Ties, 2), text.Number(r.Losses, 2), text.WithMargin(r.Score, r.Margin, 2), text.Fitness(r.Fitness, 0)}
}

// legend says what the numbers in a record's cells are.
func (r record) legend(info games.Info) string {
	legend := "The score is " + scoreName(info) + ": " + r.Method
	if r.Margin > 0 {
		legend += ", with a 95% interval"
	}
	return legend + "."
}

// scoreName says what a game ranks by, in its own word for points.
func scoreName(info games.Info) string { return arena.ScoreName(info, info.Ranking) }

// tidy rounds away the noise that sums and products leave in the last bits, so that 0.5 prints as 0.5.
func tidy(x float64) float64 { return stats.Digits(x, 14) }

// vagueness orders figures by how little they promise, so that a table's legend
// can be that of its vaguest. A sample whose matches all ended alike has no margin.
func vagueness(method string, margin float64) float64 {
	if strings.HasPrefix(method, "sampled") {
		return margin
	}
	return -1
}

// likenesses is [arena.Likenesses], with the names that the field's files give.
func likenesses[E any](game *games.Capabilities[E], entries, field []E, files []load.File[E]) []arena.Likeness {
	list := arena.Likenesses(game, entries, field)
	for i, likeness := range list {
		for _, file := range files {
			for k := 0; likeness.SameAs != "" && list[i].SameAsName == "" && k < len(file.Entrants); k++ {
				if entrant := file.Entrants[k]; game.Format(entrant.Entry) == likeness.SameAs {
					list[i].SameAsName = entrant.Name
				}
			}
		}
	}
	return list
}

// A placedRecord is a record, and the place that its score would take.
type placedRecord struct {
	record
	Place int `json:"place"`
	// ExpectedPlace says that there is luck, so a real tournament may give another.
	ExpectedPlace bool `json:"expected_place,omitempty"`
	RoughPlace    bool `json:"rough_place,omitempty"`
}

// placedTable returns records in a table, with notes on what kind of numbers they are.
func placedTable[E any](game *games.Capabilities[E], records []placedRecord) games.Section {
	vaguest := slices.MaxFunc(records, func(a, b placedRecord) int {
		return cmp.Compare(vagueness(a.Method, a.Margin), vagueness(b.Method, b.Margin))
	})
	table, place := games.Section{Notes: []string{vaguest.legend(game.Info)}}, "place"
	if slices.ContainsFunc(records, func(r placedRecord) bool { return r.ExpectedPlace }) {
		place = "expected place"
		table.Notes = append(table.Notes, "An expected place goes by everyone's expected score. With luck in the matches, a real tournament may give another.")
	}
	if slices.ContainsFunc(records, func(r placedRecord) bool { return r.RoughPlace }) {
		table.Notes = append(table.Notes, "Places are approximate, because the field's own scores are estimates.")
	}
	if other := arena.OtherMethod(game); other != "" {
		table.Notes = append(table.Notes, "A tournament is played with the "+cmp.Or(game.Cost.PlayMethod, "game's own matches")+" in place of the "+other+", and may give other places.")
	}
	table.Header = slices.Concat(recordHeader, []string{place})
	for _, r := range records {
		table.Rows = append(table.Rows, append(r.cells(), strconv.Itoa(r.Place)))
		table.Notes = append(table.Notes, r.Remarks(r.Entry)...)
	}
	return table
}

// tournamentMethod names what would play a tournament, if that is not what scores an entry.
func tournamentMethod[E any](game *games.Capabilities[E]) string {
	if arena.Approximates(game) {
		return game.Cost.PlayMethod
	}
	return ""
}
