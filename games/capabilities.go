package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// Capabilities is a game with each of its optional interfaces looked up. A
// field is nil where the game lacks that capability.
//
// It is itself a game, and may be passed wherever the one it came from could be.
type Capabilities[E any] struct {
	// Breeder is the game. Unless Breeds, its Random, Mutate and Cross fail.
	Breeder[E]
	Breeds bool
	// Info has its defaults filled in.
	Info Info

	Series      Series[E]
	LongSeries  LongSeries[E]
	Batcher     Batcher[E]
	Pipeliner   Pipeliner[E]
	Expecter    Expecter[E]
	Cost        CostModel[E]
	GroupPlayer GroupPlayer[E]
	LivePlayer  LivePlayer

	Screener    Screener[E]
	OperatorSet OperatorSet[E]
	Neighbourer Neighbourer[E]
	Measurer    Measurer[E]
	Enumerator  Enumerator[E]
	Sifter      Sifter[E]
	Prover      Prover[E]
	Replier     Replier[E]
	Adapter     Adapter[E]
	Mixer       Mixer[E]
	Coarsener   Coarsener[E]
	// Crowd has its defaults filled in.
	Crowd CrowdModel[E]

	Profiler    Profiler[E]
	Normaliser  Normaliser[E]
	Tracer      Tracer[E]
	PartScorer  PartScorer[E]
	Adviser     Adviser[E]
	Analyser    Analyser
	RuleCharter RuleCharter
	PlayerNamer PlayerNamer
	Resizer     Resizer

	closer io.Closer
	chosen *RuleChoice     // what Kind.Load was given
	ctx    context.Context // nil unless WithContext set it
}

// CapabilitiesOf looks up what a game can do. Given a *Capabilities, it returns that.
func CapabilitiesOf[E any](game Game[E]) *Capabilities[E] {
	if c, ok := game.(*Capabilities[E]); ok {
		return c
	}
	c := &Capabilities[E]{Info: infoOf(game), Cost: costModelOf(game)}
	if c.Breeder, c.Breeds = game.(Breeder[E]); !c.Breeds {
		c.Breeder = playOnly[E]{game}
	}
	c.Series, _ = game.(Series[E])
	c.LongSeries, _ = game.(LongSeries[E])
	c.Batcher, _ = game.(Batcher[E])
	c.Pipeliner, _ = game.(Pipeliner[E])
	c.Expecter, _ = game.(Expecter[E])
	c.GroupPlayer, _ = game.(GroupPlayer[E])
	c.LivePlayer, _ = game.(LivePlayer)
	c.Screener, _ = game.(Screener[E])
	c.OperatorSet, _ = game.(OperatorSet[E])
	c.Neighbourer, _ = game.(Neighbourer[E])
	c.Measurer, _ = game.(Measurer[E])
	c.Enumerator, _ = game.(Enumerator[E])
	c.Sifter, _ = game.(Sifter[E])
	c.Prover, _ = game.(Prover[E])
	c.Replier, _ = game.(Replier[E])
	c.Adapter, _ = game.(Adapter[E])
	c.Coarsener, _ = game.(Coarsener[E])
	c.Mixer, _ = game.(Mixer[E])
	c.Profiler, _ = game.(Profiler[E])
	c.Normaliser, _ = game.(Normaliser[E])
	c.Tracer, _ = game.(Tracer[E])
	c.PartScorer, _ = game.(PartScorer[E])
	c.Adviser, _ = game.(Adviser[E])
	c.Analyser, _ = game.(Analyser)
	c.RuleCharter, _ = game.(RuleCharter)
	c.PlayerNamer, _ = game.(PlayerNamer)
	c.Resizer, _ = game.(Resizer)
	c.Crowd = crowdModelOf(game, c.Breeder)
	c.closer, _ = game.(io.Closer)
	return c
}

// costModelOf also accepts the model's parts as separate methods, which is how
// games written before [CostModeller] state them.
func costModelOf[E any](game Game[E]) (model CostModel[E]) {
	if modeller, ok := game.(CostModeller[E]); ok {
		return modeller.CostModel()
	}
	if part, ok := game.(interface{ Gambles(E) bool }); ok {
		model.UsesLuck = part.Gambles
	}
	if part, ok := game.(interface{ Thinking(E, int) float64 }); ok {
		model.ExtraCost = part.Thinking
	}
	if part, ok := game.(interface{ Methods() (string, string) }); ok {
		model.PlayMethod, model.ExpectMethod = part.Methods()
	}
	if part, ok := game.(interface{ Prepare(a, b E) []func() }); ok {
		model.Prepare = part.Prepare
	}
	return model
}

// Close releases what the game holds, if it is an [io.Closer]. Whoever opened
// the game calls it, and no function that is merely handed one.
func (c *Capabilities[E]) Close() error {
	if c.closer == nil {
		return nil
	}
	return c.closer.Close()
}

// WithContext returns a copy whose Parse, Play, Meet and Odds call [Fail] with ctx's cause
// once it has ended, even in the middle of a meeting.
func (c *Capabilities[E]) WithContext(ctx context.Context) *Capabilities[E] {
	watching := *c
	watching.ctx = ctx
	return &watching
}

func (c *Capabilities[E]) failIfStopped() {
	if c.ctx != nil && c.ctx.Err() != nil {
		Fail(context.Cause(c.ctx))
	}
}

// HasRules reports whether the game is known to have the chosen rules: it
// describes its own in that way, or [Kind.Load] opened it from that choice. The
// two differ once a game has gained a rule set that is nearer to the choice.
func (c *Capabilities[E]) HasRules(choice RuleChoice) bool {
	return choice.Equal(c.Info.Rules) || c.chosen != nil && choice.Equal(*c.chosen)
}

// Genomes names the entries that a proof covers, which is [AllEntries] unless some cannot breed.
func (c *Capabilities[E]) Genomes() string {
	if c.Screener != nil {
		return cmp.Or(c.Info.Genomes, "entries that can be bred")
	}
	return cmp.Or(c.Info.Genomes, AllEntries)
}

// Pool is the game's [Replier.Pool]. It returns false if the game has none.
func (c *Capabilities[E]) Pool(entries []E) (Pool[E], bool) {
	if c.Replier == nil {
		return nil, false
	}
	return c.Replier.Pool(entries)
}

// Certain reports whether matches among genomes and these entries are free of luck.
func (c *Capabilities[E]) Certain(entries ...E) bool {
	return c.Info.Certain && (c.Cost.UsesLuck == nil || !slices.ContainsFunc(entries, c.Cost.UsesLuck))
}

// Remembers reports whether a meeting among genomes and these entries may be
// more than the sum of separate matches, so that a short one cannot stand for it.
func (c *Capabilities[E]) Remembers(entries ...E) bool {
	return c.Series != nil && (c.Cost.Remembers == nil || slices.ContainsFunc(entries, c.Cost.Remembers))
}

// Meet plays a meeting of repeats matches and returns their sum. It calls
// [Fail] on an outcome that would turn standings into nonsense.
func (c *Capabilities[E]) Meet(a, b E, seed Seed, repeats int) Outcome {
	var total Outcome
	switch {
	case c.LongSeries != nil:
		total = c.LongSeries.PlaySeriesUntil(cmp.Or(c.ctx, context.Background()), a, b, seed, repeats)
	case c.Series != nil:
		total = c.Series.PlaySeries(a, b, seed, repeats)
	case c.Pipeliner != nil:
		meeting := []Match[E]{{A: a, B: b, Seed: seed}}
		c.meetAll(meeting, repeats)
		return meeting[0].Outcome
	case c.Info.Certain && c.Cost.UsesLuck == nil:
		return c.Play(a, b, seed.Key(0)).Times(float64(repeats))
	default:
		for r := range repeats {
			c.failIfStopped()
			total.Add(c.Breeder.Play(a, b, seed.Key(r)))
		}
	}
	return c.checked(a, b, total)
}

// Parse is the game's Parse. See [Capabilities.WithContext].
func (c *Capabilities[E]) Parse(text string) (E, error) {
	c.failIfStopped()
	return c.Breeder.Parse(text)
}

// Play is the game's Play, checked as [Capabilities.Meet] is.
func (c *Capabilities[E]) Play(a, b E, seed Seed) Outcome {
	if c.Pipeliner != nil {
		match := []Match[E]{{A: a, B: b, Seed: seed}}
		c.playAll(match)
		return c.checked(a, b, match[0].Outcome)
	}
	return c.checked(a, b, c.Breeder.Play(a, b, seed))
}

// Odds is the game's [Expecter.Expect], checked as [Capabilities.Meet] is. It
// returns false if the game has none.
func (c *Capabilities[E]) Odds(a, b E) (Outcome, bool) {
	if c.Expecter != nil {
		if outcome, ok := c.Expecter.Expect(a, b); ok {
			return c.checked(a, b, outcome), true
		}
	}
	return Outcome{}, false
}

// checked fails if the context has ended, or unless an outcome is finite and counts a match. Where only
// points rank, as in a tournament's bouts, it need count none.
func (c *Capabilities[E]) checked(a, b E, o Outcome) Outcome {
	c.failIfStopped()
	finite := math.Abs(o.Matches()+o.Points[0]+o.Points[1]) <= math.MaxFloat64
	if !finite || o.Matches() <= 0 && c.Info.Ranking != ByPoints {
		Fail(fmt.Errorf("%s against %s gives %+v; the game's outcomes must be finite, and count a win, tie or loss, as games.Decide does",
			text.Quote(c.Format(a)), text.Quote(c.Format(b)), o))
	}
	return o
}

// Fail lets any of a game's methods end the work that called it with an
// ordinary error, as when a simulator's pipe has closed. It does not return.
// The function that was handed the game, such as evolve.Run, returns an error
// that wraps err, with no stack trace.
func Fail(err error) { parallel.Abort(err) }

// ErrPlayOnly is the error for breeding in a game that is not a [Breeder].
var ErrPlayOnly = errors.New("the game only plays matches: a search needs it to make, mutate and cross entries too")

// playOnly gives a game that cannot breed the methods of a Breeder.
type playOnly[E any] struct{ Game[E] }

func (playOnly[E]) Random(*Rand) (none E)            { Fail(ErrPlayOnly); return }
func (playOnly[E]) Mutate(E, *Rand) (none E)         { Fail(ErrPlayOnly); return }
func (playOnly[E]) Cross(_, _ E, _ *Rand) (a E, b E) { Fail(ErrPlayOnly); return }
