// Package equilibrium finds a mix of entries that nothing beats by much: what
// to play in a zero-sum game when nothing is known about the opponents.
//
// It grows a pool by best replies and solves the game among them, which is the
// double oracle of McMahan, Gordon and Blum, "Planning in the presence of cost
// functions controlled by an adversary" (2003). Where the mix outgrows that,
// it goes on by a form of fictitious play.
package equilibrium

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/plots"
)

// Options say how to solve. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Workers int // 0 means one per core
	// Iterations, if positive, is the most times that the pool grows.
	Iterations int
	// Time, if positive, is about the longest that Solve takes. The last quarter
	// is kept for the closing search.
	Time time.Duration
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// A Result is a mix, and how far it is known to be from an equilibrium.
type Result[E any] struct {
	// Mix has the heaviest entries first. Its weights add up to 1.
	Mix []Share[E]
	// Draw is one entry drawn from the mix by the seed.
	Draw E
	// BestReply is the best that a closing search found, longer than those that
	// built the mix and on luck of its own.
	BestReply Reply[E]
	// Proved reports that no legal entry has a greater edge. Otherwise BestReply's
	// edge is a lower bound on the best reply's.
	Proved bool
	// Bound is an edge that no genome exceeds. It is nil unless the game works out its replies.
	Bound *float64
	// Tried names the entries that were all tried against the mix, as
	// [games.Capabilities.Genomes] does. It is empty if they were only searched.
	Tried string
	// Rechecked is for a game that was solved by a fast approximation, as hockey is
	// by its fast coach. It holds the strongest replies scored the slow way, best first.
	Rechecked []Reply[E]
	// AsEntry is the whole mix as one entry, in a game that has such entries, and
	// otherwise nil. Players holds the edge of each of the game's built-in players over it.
	AsEntry *E
	Players []Reply[E]
	// History has a step for each time that the pool grew.
	History []Step
	// Stopped reports that time ran out or the context ended before the work was
	// done. BestReply may then come from a search of only about a second.
	Stopped bool
}

// A Share is an entry and how often a mix plays it.
type Share[E any] struct {
	Entry  E
	Weight float64
}

// A Reply is an entry and its mean edge per match over a mix, as [games.Ranking.Edge] counts it.
type Reply[E any] struct {
	Entry E
	Edge  float64
	// Method says what kind of number Edge is, such as "exact" or "sampled".
	// Margin is half the width of a sampled edge's 95% interval.
	Method string
	Margin float64
}

// A Step records the size of a mix and the edge of the best reply that was found to it.
type Step struct {
	Entries int
	Edge    float64
}

// Solve returns a mix for a zero-sum game. If ctx ends first, it returns the mix
// so far and no error, unless meetings are too long to score one reply to it in a second
// or two. A search that finishes does not depend on opts.Workers.
func Solve[E any](ctx context.Context, game games.Breeder[E], opts Options) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	able := games.CapabilitiesOf(game)
	info := able.Info
	if !able.Breeds {
		return nil, games.ErrPlayOnly
	}
	if info.Ranking == games.ByPoints && !info.ConstantSum {
		return nil, fmt.Errorf("%s is not known to be zero-sum under these rules: it ranks by points, and nothing promises that the two sides' points add up to a constant. "+
			"If they do, solve it ranked by net points (ranking=net, where the rules have that choice), which is then the same contest. "+
			"If not, no mix is safe in that sense: evolve an entry, or find the best reply to a field", info.Name)
	}
	if err := limit.Check("iterations", opts.Iterations, 0, limit.Generations); err != nil {
		return nil, err
	}
	growing, closing := ctx, ctx
	if opts.Time > 0 {
		var stopGrowing, stop context.CancelFunc
		closing, stop = context.WithTimeout(ctx, opts.Time)
		defer stop()
		growing, stopGrowing = context.WithTimeout(ctx, opts.Time/4*3)
		defer stopGrowing()
	}
	var s *solver[E]
	if err := parallel.Guard(func() error { s = newSolver(growing, arena.Adapt(growing, able, nil, false), opts); return nil }); err != nil {
		return nil, search.ExplainStop(growing, err)
	}
	stop := s.grow(growing)
	if err := parallel.UnlessStopped(growing, stop); err != nil {
		return nil, err
	}
	result = &Result[E]{Mix: s.shares(), History: s.history, Stopped: stop != nil}
	rng := opts.Seed.For("draw").Rand()
	result.Draw = s.mix.At(rng.Float64())
	if err := s.close(closing, result); err != nil {
		return nil, search.ExplainStop(closing, err)
	}
	return result, nil
}

// Chart returns the edge of the best reply found, and the size of the mix, by iteration.
func (r *Result[E]) Chart() plots.Chart {
	var at, edges, sizes []float64
	for i, step := range r.History {
		at, edges, sizes = append(at, float64(i+1)), append(edges, step.Edge), append(sizes, float64(step.Entries))
	}
	iteration := plots.Axis{Label: "iteration"}
	return plots.Panels{
		plots.Lines{
			Title: "How much the best reply beats the mix by", At: at,
			X: iteration, Y: plots.Axis{Label: "edge per match", Include: []float64{0}},
			Series: []plots.Series{{Name: "best reply found", Y: edges}},
			Levels: []plots.Level{{Name: "closing search: " + text.Number(r.BestReply.Edge, 4), Value: r.BestReply.Edge}},
		},
		plots.Lines{At: at, X: iteration, Y: plots.Axis{Label: "entries in the mix", Include: []float64{0}}, Series: []plots.Series{{Y: sizes}}},
	}
}

// A solver holds a mix while it grows.
type solver[E any] struct {
	game       *games.Capabilities[E]
	opts       arena.Options
	iterations int
	evaluator  *search.Evaluator[E]
	census     *census[E] // nil unless all genomes can be tried
	large      bool       // the mix comes from fictitious play
	blurred    bool       // that was on a coarse grid
	exact      bool       // the game works out the replies
	// proof is the exact reply to the mix, with edges for scores.
	proof *games.Proof[E]

	mix     search.Mix[E]
	rivals  []E // the best replies to the last mix that was searched
	history []Step
}

func newSolver[E any](ctx context.Context, game *games.Capabilities[E], opts Options) *solver[E] {
	s := &solver[E]{game: game, iterations: cmp.Or(opts.Iterations, limit.Generations)}
	s.opts = arena.Options{Seed: opts.Seed, Workers: opts.Workers, Progress: opts.Progress}
	rng := opts.Seed.For("first").Rand()
	s.mix = search.Even([]E{game.Random(&rng)})
	s.evaluator = search.NewEvaluator(game, game.Info.Ranking.Edge, s.mix, s.opts)
	s.census = newCensus(ctx, game, s.evaluator)
	if s.exact = repliesExactly(game, s.mix.Entries) && (s.census == nil || len(s.census.all) > mostListed); s.exact {
		s.census = nil
	}
	return s
}

// againstMix returns an evaluator against the mix as it stands.
func (s *solver[E]) againstMix() *search.Evaluator[E] { return s.evaluator.Against(s.mix) }

func (s *solver[E]) grow(ctx context.Context) error {
	if s.exact {
		return s.matchRegrets(ctx)
	}
	if err := s.doubleOracle(ctx); err != nil || !s.large {
		return err
	}
	return s.growLargeMix(ctx)
}

// record adds a step to the history, given the replies to the present mix, best first.
func (s *solver[E]) record(replies []search.Scored[E]) {
	s.history = append(s.history, Step{len(s.mix.Entries), max(replies[0].Value, 0)})
	s.rivals = search.Entries(replies[:min(len(replies), 8)])
}

// shares returns the mix with each entry once, the heaviest first.
func (s *solver[E]) shares() []Share[E] {
	var shares []Share[E]
	places := map[string]int{}
	for i, entry := range s.mix.Entries {
		if s.mix.Weights[i] == 0 {
			continue
		}
		notation := s.game.Format(entry)
		if _, ok := places[notation]; !ok {
			places[notation], shares = len(shares), append(shares, Share[E]{Entry: entry})
		}
		shares[places[notation]].Weight += s.mix.Weights[i]
	}
	slices.SortStableFunc(shares, func(a, b Share[E]) int { return cmp.Compare(b.Weight, a.Weight) })
	return shares
}
