package evolve

import (
	"context"
	"strconv"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// mostCrossed is the most entries in a crosstable.
const mostCrossed = 40

// find plays and measures what the charts need.
func (r *run[E]) find(ctx context.Context, result *Result[E]) (*rundir.Findings, error) {
	f := &rundir.Findings{Best: spell(r.game, result.Best), Hurried: result.Hurried, OpponentCount: len(result.Opponents)}
	if r.rules.Field == nil {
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
	for _, record := range append(r.history[:1:1], choose.Spaced(r.history[1:], pick(len(r.history) > mostCrossed, 25, mostCrossed))...) {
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
func (r *run[E]) cross(ctx context.Context, entries []E, names []string) (rundir.Crosstable, error) {
	const budget = 5e7 // nanoseconds
	info, n := r.game.Info, len(entries)
	table := rundir.Crosstable{Names: names, Leads: make([][]float64, n), Unit: "wins less losses per match", Note: "exact"}
	if info.Ranking == games.ByNetPoints || info.Ranking == games.ByPoints {
		table.Unit = arena.ScoreName(info, games.ByNetPoints) + " per match"
	}
	repeats := 1
	if !r.game.Certain() {
		repeats = pick(r.task.series, info.Repeats, clamp(2*budget/info.MatchCost/float64(n*n+1), 1, 1000))
		table.Note = "sampled from " + strconv.Itoa(repeats) + " matches per pair"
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
