package evolve

import (
	"context"
	"fmt"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/text"
)

// A tally counts what was played to make a generation.
type tally struct {
	matches, ties float64
	climbing      float64 // matches of local search, whose ties are not counted
	events        int
}

func (t *tally) count(o games.Outcome) {
	t.matches += o.Matches()
	t.ties += o.Ties
}

func (t *tally) add(u tally) {
	t.matches += u.matches
	t.ties += u.ties
	t.climbing += u.climbing
	t.events += u.events
}

// An opposition is whom a generation meets besides itself.
type opposition[E any] struct {
	field   *arena.Field[E] // the field or a sample of it; nil if there is none
	archive []E
}

func (r *run[E]) drawOpposition() opposition[E] {
	against := opposition[E]{field: r.field}
	if r.field != nil && len(r.field.Entries) > r.Sample {
		against.field = arena.NewField(r.player, drawn(r.field.Entries, r.Sample, r.seed("field sample")))
	}
	if r.coevolves() {
		against.archive = spaced(r.champions, *r.Archive)
	}
	return against
}

// steady reports whether an entry's fitness is the same in every generation.
func (r *run[E]) steady() bool {
	return !r.coevolves() && !r.scheduled() && r.luckless(r.task) && r.task.field <= r.Sample
}

// score gives the members their fitness. Against a field alone, an entry that
// lives on has the mean of all its trials, so a lucky one does not stay on top.
func (r *run[E]) score(ctx context.Context, members []member[E], against opposition[E]) (tally, error) {
	steady := r.steady()
	entries := make([]E, 0, len(members))
	for i := range members {
		if !steady || members[i].trials == 0 {
			entries = append(entries, members[i].entry)
		}
	}
	scores, played, err := r.trial(ctx, entries, against)
	if err != nil {
		return played, err
	}
	for i := range members {
		m := &members[i]
		if steady && m.trials > 0 {
			continue
		}
		if err := r.checkScore(m.entry, scores[0]); err != nil {
			return played, err
		}
		if m.trials++; r.coevolves() || m.trials == 1 {
			m.fitness = scores[0]
		} else {
			m.fitness += (scores[0] - m.fitness) / float64(m.trials)
		}
		scores = scores[1:]
	}
	return played, nil
}

func (r *run[E]) checkScore(entry E, score float64) error {
	if math.IsNaN(score) || math.IsInf(score, 0) {
		return fmt.Errorf("%s scores %v a match; the game's outcomes must be finite, and count a win, tie or loss",
			text.Quote(r.game.Format(entry)), score)
	}
	return nil
}

// trial returns each entry's mean score a match in this generation's tournament.
func (r *run[E]) trial(ctx context.Context, entries []E, against opposition[E]) (scores []float64, played tally, err error) {
	if r.scheduled() {
		return r.trialBySchedule(ctx, entries, against)
	}
	scores = make([]float64, len(entries))
	credit := func(totals []games.Outcome) {
		for i, total := range totals {
			scores[i] += float64(r.weight() * r.perMatch(total))
		}
	}
	if r.coevolves() {
		totals, err := r.meetPeers(ctx, entries, &played)
		if err != nil {
			return nil, played, err
		}
		if len(against.archive) > 0 {
			past, err := r.meet(ctx, entries, arena.NewField(r.player, against.archive), "archive", &played)
			if err != nil {
				return nil, played, err
			}
			for i := range totals {
				totals[i].Add(past[i])
			}
		}
		credit(totals)
	}
	if against.field != nil {
		totals, err := r.meet(ctx, entries, against.field, "field", &played)
		if err != nil {
			return nil, played, err
		}
		credit(totals)
	}
	return scores, played, nil
}

func (r *run[E]) perMatch(total games.Outcome) float64 {
	// Expected wins, ties and losses add up to a whole number but for rounding.
	return r.task.info.Ranking.Score(total) / math.Round(total.Matches())
}

// meet has each entry play all of some opponents.
func (r *run[E]) meet(ctx context.Context, entries []E, opponents *arena.Field[E], purpose string, played *tally) ([]games.Outcome, error) {
	totals, err := opponents.Play(ctx, entries, r.play(r.seed(purpose)))
	for _, total := range totals {
		played.count(total)
	}
	return totals, err
}

// meetPeers has each entry meet Sample others, or all of them if there are no
// more. A panel of Sample+1 plays a round robin and the rest each meet Sample
// of the panel, so that all are measured against nearly the same opponents.
func (r *run[E]) meetPeers(ctx context.Context, entries []E, played *tally) ([]games.Outcome, error) {
	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	size := min(r.Sample+1, len(entries))
	if size < len(entries) {
		rng := r.seed("panel").Rand()
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	seated := make([]E, len(entries))
	for seat, i := range order {
		seated[seat] = entries[i]
	}
	results, err := arena.RoundRobin(ctx, r.player, seated[:size], r.play(r.seed("round robin")))
	if err != nil {
		return nil, err
	}
	for _, result := range results {
		played.count(result.Times(0.5)) // each match is in two totals
	}
	if size < len(entries) {
		rest, err := r.meet(ctx, seated[size:], arena.NewField(r.player, seated[:size-1]), "peers", played)
		if err != nil {
			return nil, err
		}
		results = append(results, rest...)
	}
	totals := make([]games.Outcome, len(entries))
	for seat, i := range order {
		totals[i] = results[seat]
	}
	return totals, nil
}
