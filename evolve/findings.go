package evolve

import (
	"context"
	"math"
	"strconv"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/text"
)

// mostCrossed is the most entries in a crosstable, and fewestCrossed what a slow game is cut to.
const mostCrossed, fewestCrossed = 40, 4

// chartData plays and measures what the charts need, and adds those matches to the result's.
func (r *run[E]) chartData(ctx context.Context, result *Result[E]) (f *rundir.Findings, err error) {
	f = &rundir.Findings{Best: formatFinalists(r.game, result.Best), Hurried: result.Hurried, OpponentCount: len(result.Opponents)}
	if r.rules.Field == nil {
		f.Opponents = formatAll(r.game, result.Opponents)
	}
	f.Remarks = r.remarks(result.Best)
	if r.game.RuleCharter != nil {
		f.Curves = new(r.game.RuleCharter.Curves())
	}
	if len(result.Best) > 0 {
		f.BestTraits, _ = profile(r.game, []E{result.Best[0].Entry})
		f.OpponentMeans, f.OpponentDeviations = profile(r.game, result.Opponents)
	}
	if result.Outlook != nil { // its report has no crosstables
		if f.Prospects, err = r.prospects(ctx, result); err != nil {
			return nil, err
		}
		f.Matches = result.Matches
		return f, nil
	}

	most := min(max(int(math.Sqrt(2*budget.LargestCrosstable/r.game.Info.MatchCost)), fewestCrossed), mostCrossed)
	steps := most - 1
	if len(r.history) > mostCrossed {
		steps = min(steps, 25) // which gives round generations for round counts
	}
	var champions, best []E
	var generations, places []string
	for _, record := range append(r.history[:1:1], choose.Spaced(r.history[1:], steps)...) {
		champions = append(champions, r.champions[record.Generation])
		generations = append(generations, strconv.Itoa(record.Generation))
	}
	for i, finalist := range result.Best[:min(most, len(result.Best))] {
		best, places = append(best, finalist.Entry), append(places, strconv.Itoa(i+1))
	}
	if f.Champions, err = r.cross(ctx, champions, generations, result); err != nil {
		return nil, err
	}
	if f.HeadToHead, err = r.cross(ctx, best, places, result); err != nil {
		return nil, err
	}
	f.Matches = result.Matches
	return f, nil
}

// remarks says what the finalists come to in play. A field with a label is not one that people entered.
func (r *run[E]) remarks(best []Finalist[E]) (remarks []string) {
	var entries, field []E
	for _, finalist := range best {
		entries = append(entries, finalist.Entry)
	}
	if r.rules.Field != nil && r.label == "" {
		field = r.rules.Field.Entries
	}
	for i, likeness := range arena.Likenesses(r.game, entries, field) {
		remarks = append(remarks, likeness.Remarks(r.game.Format(entries[i]))...)
	}
	return remarks
}

// cross has every two entries meet. A cell is the row's lead over the column. Where
// a lead is not what ranks, it is how much more than the column itself the row
// scores against the column.
func (r *run[E]) cross(ctx context.Context, entries []E, names []string, result *Result[E]) (table rundir.Crosstable, err error) {
	info, meetings := r.game.Info, len(entries)*(len(entries)+1)/2
	table = rundir.Crosstable{Names: names, Unit: arena.EdgeName(info) + " per match", Note: arena.Method(arena.AsPlayed(r.game), !r.game.Certain())}
	value := info.Ranking.Edge
	if table.Gains = info.Ranking == games.ByPoints; table.Gains {
		value, table.Unit = info.Ranking.Score, "gain in "+matchScoreName(info)
	}
	repeats := 1
	if r.game.Remembers() {
		repeats = r.Repeats
	} else if !r.game.Certain() {
		repeats = budget.Count(budget.Crosstable, info.MatchCost*float64(meetings+1), 1, 1000)
	}
	if repeats > 1 || !r.game.Certain() {
		table.Note += ", " + text.Count(repeats, "match", "matches") + " per pair"
	}
	cells, err := payoff.Among(ctx, r.game, entries, payoff.Options{
		Seed: r.seed("crosstable"), Repeats: repeats, Workers: r.Workers,
		Value: func(meeting games.Outcome) float64 { return value(meeting) / float64(repeats) },
	})
	for j := range cells {
		own := cells[j][j]
		for i := range cells {
			if table.Gains || i == j { // an entry's lead over itself is only luck
				cells[i][j] -= own
			}
		}
	}
	table.Leads, result.Matches = cells, result.Matches+int64(meetings*repeats)
	return table, err
}
