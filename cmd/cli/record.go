package cli

import (
	"math"

	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/games"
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
