package evolve

import (
	"context"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// findings are what a finished run's tables and charts show besides its history.
type findings struct {
	Best    []Finalist[string] `json:"best"`
	Hurried bool               `json:"hurried,omitempty"`
	// Opponents is empty if the best were scored against the field, which the folder keeps anyway.
	Opponents     []string `json:"opponents,omitempty"`
	OpponentCount int      `json:"opponent_count"`

	BestTraits         []float64 `json:"best_traits,omitempty"`
	OpponentMeans      []float64 `json:"opponent_means,omitempty"`
	OpponentDeviations []float64 `json:"opponent_deviations,omitempty"`

	Champions  crosstable    `json:"champions"`
	HeadToHead crosstable    `json:"head_to_head"`
	Curves     *games.Curves `json:"curves,omitempty"`
}

// A crosstable holds the lead that each row's entry has over each column's.
type crosstable struct {
	Names []string    `json:"names"`
	Leads [][]float64 `json:"leads"`
	Unit  string      `json:"unit"`
	Note  string      `json:"note"` // how the leads were measured
}

// mostCrossed is the most entries in a crosstable.
const mostCrossed = 40

// find plays and measures what the charts need.
func (r *run[E]) find(ctx context.Context, result *Result[E]) (*findings, error) {
	f := &findings{Best: spell(r.game, result.Best), Hurried: result.Hurried, OpponentCount: len(result.Opponents)}
	if r.field == nil {
		f.Opponents = formatAll(r.game, result.Opponents)
	}
	if curver := r.game.RuleCharter; curver != nil {
		f.Curves = new(curver.Curves())
	}
	if len(result.Best) > 0 {
		f.BestTraits, _ = profile(r.game, []E{result.Best[0].Entry})
		f.OpponentMeans, f.OpponentDeviations = profile(r.game, result.Opponents)
	}

	var champions, best []E
	var generations, places []string
	for _, record := range append(r.history[:1:1], spaced(r.history[1:], pick(len(r.history) > mostCrossed, 25, mostCrossed))...) {
		champions = append(champions, r.champions[record.Generation])
		generations = append(generations, strconv.Itoa(record.Generation))
	}
	for i, finalist := range result.Best[:min(mostCrossed, len(result.Best))] {
		best, places = append(best, finalist.Entry), append(places, strconv.Itoa(i+1))
	}
	var err error
	if f.Champions, err = r.cross(ctx, champions, generations); err != nil {
		return nil, err
	}
	if f.HeadToHead, err = r.cross(ctx, best, places); err != nil {
		return nil, err
	}
	return f, nil
}

// cross has every two entries meet.
func (r *run[E]) cross(ctx context.Context, entries []E, names []string) (crosstable, error) {
	const budget = 5e7 // nanoseconds
	info, n := r.task.info, len(entries)
	table := crosstable{Names: names, Leads: make([][]float64, n), Unit: "wins less losses a match", Note: "exact"}
	if info.Ranking == games.ByNetPoints || info.Ranking == games.ByPoints {
		table.Unit = arena.ScoreName(info, games.ByNetPoints) + " a match"
	}
	repeats := 1
	if !r.game.Certain() {
		repeats = pick(r.task.series, info.Repeats, clamp(2*budget/info.MatchCost/float64(n*n+1), 1, 1000))
		table.Note = "sampled from " + strconv.Itoa(repeats) + " matches a pair"
	}
	if play := r.game.Cost.PlayMethod; play != "" {
		table.Note += ", " + play
	}
	for i := range table.Leads {
		table.Leads[i] = make([]float64, n)
	}
	batch, seed := arena.NewBatch(r.game, entries), r.seed("crosstable")
	err := parallel.Do(ctx, r.Workers, n, func(i int) error {
		theirs := make([]games.Outcome, n)
		batch.Play([]games.Row[E]{{Entry: entries[i], Seed: seed.Key(i), From: i + 1, To: n}}, repeats, theirs)
		for j := i + 1; j < n; j++ {
			lead := info.Ranking.Edge(theirs[j]) / float64(repeats)
			table.Leads[j][i], table.Leads[i][j] = lead, 0-lead
		}
		return nil
	})
	return table, err
}

// scoreName says what fitness counts.
func (r *run[E]) scoreName() string {
	switch {
	case r.league():
		return "league rating"
	case r.scheduled():
		return string(r.Schedule) + " score a duel"
	}
	return matchScoreName(r.task.info)
}

func matchScoreName(info games.Info) string { return arena.ScoreName(info, info.Ranking) + " a match" }

// spell returns finalists with their entries in notation.
func spell[E any](game *games.Capabilities[E], finalists []Finalist[E]) []Finalist[string] {
	spelled := make([]Finalist[string], len(finalists))
	for i, f := range finalists {
		spelled[i] = Finalist[string]{game.Format(f.Entry), f.Fitness, f.Method, f.Margin}
	}
	return spelled
}
