package equilibrium

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/evolve/internal/choose"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
)

// closingFrom is the share of the progress at which the closing search starts.
const closingFrom = 0.8

// close fills in the result's replies.
func (s *solver[E]) close(ctx context.Context, result *Result[E]) error {
	found, err := s.closingSearch(ctx)
	if s.exact {
		result.Bound = &s.proof.Bound
	}
	if err == nil && (s.census != nil || s.exact && s.proof.Proved) {
		result.Tried = s.game.Genomes()
		result.Proved = result.Tried == games.AllEntries || s.game.Mixer != nil
	}
	if parallel.Stopped(ctx, err) {
		var more []search.Scored[E]
		more, err = s.hastySearch(ctx)
		found, result.Stopped = append(found, more...), true
	}
	if err != nil {
		return err
	}
	search.Rank(found)
	last, cancel := parallel.Linger(ctx, search.Grace)
	defer cancel()
	if result.BestReply, err = s.reply(last, found[0]); err != nil {
		return err
	}
	if err = s.meetPlayers(ctx, result); err == nil && arena.Approximates(s.game) {
		result.Rechecked, err = s.recheck(ctx, choose.Unique(s.game, search.Entries(found)))
	}
	result.Stopped = result.Stopped || ctx.Err() != nil
	return parallel.UnlessStopped(ctx, err)
}

// closingSearch returns strong replies to the finished mix. With an error, it returns any that it had scored.
func (s *solver[E]) closingSearch(ctx context.Context) ([]search.Scored[E], error) {
	if s.exact {
		return []search.Scored[E]{{Entry: s.proof.Entry, Value: s.proof.Score}}, nil
	}
	if s.census != nil {
		return s.census.best(ctx, s.mix, 200)
	}
	known, err := s.againstMix().Score(ctx, s.knownReplies())
	if err != nil {
		return nil, err
	}
	var found []search.Scored[E]
	if s.large {
		found, err = s.closeLargeMix(ctx)
	} else {
		found, err = s.closeBySearch(ctx, known)
	}
	return append(found, known...), err
}

// knownReplies are the last that were found, and some of the mix, whose best has an edge of at least 0 over it.
func (s *solver[E]) knownReplies() []E {
	return slices.Concat(s.rivals, s.mix.Entries[:min(len(s.mix.Entries), 32)])
}

// hastySearch stands in for a closing search that was stopped, so that the edge
// always comes from a real attempt to beat the mix. The clock bounds it, since a
// slow game would overspend any allowance.
func (s *solver[E]) hastySearch(ctx context.Context) (found []search.Scored[E], err error) {
	const strangers = 8
	whole, cancelWhole := parallel.Linger(ctx, 2*search.Grace)
	defer cancelWhole()
	ctx, cancel := parallel.Linger(ctx, search.Grace)
	defer cancel()
	seed := s.opts.Seed.For("hasty")
	rng, e := seed.Rand(), s.againstMix()
	starts := slices.Clone(s.rivals)
	for range strangers {
		starts = append(starts, s.game.Random(&rng), s.game.Mutate(s.mix.At(rng.Float64()), &rng))
	}
	if found, err = e.Values(whole, starts[:1]); err != nil { // there must be one to report
		return nil, err
	}
	for _, entry := range append(starts[1:], s.mix.Entries[0]) {
		scored, err := e.Values(ctx, []E{entry})
		if found = append(found, scored...); err != nil {
			return found, parallel.UnlessStopped(ctx, err)
		}
	}
	search.Rank(found)
	replies, err := s.search(ctx, found, 2*budget.AfterStop, seed)
	return append(found, replies...), parallel.UnlessStopped(ctx, err)
}

func (s *solver[E]) closeBySearch(ctx context.Context, known []search.Scored[E]) (found []search.Scored[E], err error) {
	const searches = 6
	for i := 0; i < searches && err == nil; i++ {
		var replies []search.Scored[E]
		replies, err = s.search(ctx, known, budget.ClosingSearch, s.opts.Seed.For("closing").Key(i))
		found = append(found, replies...)
		s.opts.Part(closingFrom, 1).Progress.Report(float64(i+1) / searches)
	}
	return found, err
}

// closeLargeMix climbs from the mix's own leaders, from random genomes, and then
// again and again from mutants of the best replies so far.
func (s *solver[E]) closeLargeMix(ctx context.Context) (found []search.Scored[E], err error) {
	const waves, leaders = 16, 50
	climbs := 500
	if s.blurred {
		climbs = 100 // each has several times the moves to try
	}
	field := s.evaluator.Against(search.Even(s.mix.Copies(largestMix)))
	if found, err = field.Score(ctx, s.mix.Entries); err != nil {
		return nil, err
	}
	for wave := 0; wave < waves && err == nil; wave++ {
		seed := s.opts.Seed.For("closing").Key(wave)
		var starts []E
		if wave == 0 {
			starts = search.Entries(found)
		}
		for rng := seed.Rand(); wave >= waves/2 && len(starts) < climbs; {
			starts = append(starts, s.game.Mutate(s.game.Mutate(found[len(starts)%len(found)].Entry, &rng), &rng))
		}
		var replies []search.Scored[E]
		replies, err = s.climbs(ctx, field, starts, climbs, seed)
		found = append(found, replies...)
		search.Rank(found)
		found = slices.CompactFunc(found, func(a, b search.Scored[E]) bool { return s.game.Format(a.Entry) == s.game.Format(b.Entry) })
		found = found[:min(len(found), leaders)]
		s.opts.Part(closingFrom, 1).Progress.Report(float64(wave+1) / waves)
	}
	// The field only stood for the mix if its weights are uneven.
	last, cancel := parallel.Linger(ctx, search.Grace/2)
	defer cancel()
	rescored, scoreErr := s.againstMix().Score(last, search.Entries(found[:min(len(found), leaders)]))
	return rescored, cmp.Or(scoreErr, err)
}

// reply labels a reply's edge. One that came from sampled matches was chosen
// partly for its luck, so it is measured again.
func (s *solver[E]) reply(ctx context.Context, best search.Scored[E]) (Reply[E], error) {
	if math.Abs(best.Value) < 1e-12 {
		best.Value = 0 // what rounding leaves of an equilibrium's edge
	}
	if s.game.Certain() {
		return Reply[E]{Entry: best.Entry, Edge: best.Value, Method: arena.Method(arena.AsPlayed(s.game), false)}, nil
	}
	if !slices.ContainsFunc(s.mix.Entries, func(opponent E) bool { _, exact := s.game.Odds(best.Entry, opponent); return !exact }) {
		return Reply[E]{Entry: best.Entry, Edge: best.Value, Method: arena.Method(s.game, false)}, nil
	}
	e := s.againstMix()
	return sample(ctx, e, best.Entry, e.Meetings(budget.AfterStop))
}

// sample measures an entry's edge over so many meetings.
func sample[E any](ctx context.Context, e *search.Evaluator[E], entry E, meetings int) (Reply[E], error) {
	mean, margin, err := e.Sample(ctx, entry, meetings)
	return Reply[E]{entry, e.Game.Info.Ranking.Edge(mean), arena.SampleMethod(e.Game), margin}, err
}

// meetPlayers enters the mix as one entry, if its game allows that, against
// each built-in player in turn, up to the first that would take too long.
func (s *solver[E]) meetPlayers(ctx context.Context, result *Result[E]) error {
	const meetings = 200
	mixer := s.game.Mixer
	if mixer == nil {
		return nil
	}
	mix, ok := mixer.Mix(s.mix.Entries, s.mix.Weights)
	if !ok {
		return nil
	}
	result.AsEntry = &mix
	namer := s.game.PlayerNamer
	if namer == nil {
		return nil
	}
	e := search.NewEvaluator(s.game, s.game.Info.Ranking.Edge, search.Even([]E{mix}), s.opts)
	for _, name := range namer.Players() {
		player, err := s.game.Parse(name)
		if err != nil {
			continue // a pattern, such as always:N
		}
		if extra := s.game.Cost.ExtraCost; extra != nil && meetings*extra(player, s.game.Info.Repeats) > budget.BuiltInPlayer {
			break
		}
		reply, err := sample(ctx, e, player, meetings)
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		result.Players = append(result.Players, reply)
	}
	return nil
}

// recheck scores as many of the strongest replies by the game's Expect as the budget allows.
func (s *solver[E]) recheck(ctx context.Context, strongest []E) ([]Reply[E], error) {
	affordable := budget.Count(budget.RecheckMix, s.game.Info.ExpectCost*float64(len(s.mix.Entries)), 3, len(strongest))
	var scored []search.Scored[E]
	var err error
	for _, entry := range strongest[:min(affordable, len(strongest))] {
		var estimates []arena.Estimate
		if estimates, err = arena.Expect(ctx, s.game, s.mix.Entries, []E{entry}, arena.Options{Repeats: 1, Workers: s.opts.Workers}); err != nil {
			break
		}
		edge := 0.0
		for j, estimate := range estimates {
			edge -= float64(s.mix.Weights[j] * s.game.Info.Ranking.Edge(estimate.Outcome))
		}
		scored = append(scored, search.Scored[E]{Entry: entry, Value: edge})
	}
	search.Rank(scored)
	var replies []Reply[E]
	for _, reply := range scored {
		replies = append(replies, Reply[E]{Entry: reply.Entry, Edge: reply.Value, Method: arena.Method(s.game, false)})
	}
	return replies, err
}
