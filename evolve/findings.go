package evolve

import (
	"context"
	"strconv"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/text"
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
func (r *run[E]) cross(ctx context.Context, entries []E, names []string) (table rundir.Crosstable, err error) {
	info, n := r.game.Info, len(entries)
	table = rundir.Crosstable{Names: names, Unit: arena.EdgeName(info) + " per match", Note: arena.Method(arena.AsPlayed(r.game), !r.game.Certain())}
	repeats := 1
	if !r.game.Certain() {
		if repeats = info.Repeats; r.game.Series == nil {
			repeats = budget.Count(budget.Crosstable, info.MatchCost*float64(n*n+1)/2, 1, 1000)
		}
		table.Note += ", " + text.Count(repeats, "match", "matches") + " per pair"
	}
	table.Leads, err = payoff.Among(ctx, r.game, entries, payoff.Options{
		Seed: r.seed("crosstable"), Repeats: repeats, Workers: r.Workers,
		Value: func(meeting games.Outcome) float64 { return info.Ranking.Edge(meeting)/float64(repeats) + 0 },
	})
	for i := range table.Leads {
		table.Leads[i][i] = 0 // anything else is luck
	}
	return table, err
}
