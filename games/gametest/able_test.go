package gametest_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

// An entry of the able game. It is a pointer, so that a broken method can change it.
type number = *int

const (
	numbers = 20  // the genomes are those below it, and the higher wins
	mixes   = 100 // entry mixes·(a+1)+b plays a three times in four, and otherwise b
)

// able is a game with nearly every capability. Each keeps the contract, unless fault names it.
type able struct {
	fault string
	calls *atomic.Int64
	stuck chan struct{} // what a method that ignores its context waits for
}

func (g able) has(fault string) bool { return g.fault == fault }

// or returns broken if the game has the fault.
func or[T any](g able, sound T, fault string, broken T) T {
	if g.has(fault) {
		return broken
	}
	return sound
}

// unsteady returns 0, unless the game has the fault: then 0 and 1 by turns.
func (g able) unsteady(fault string) int {
	if g.has(fault) {
		return int(g.calls.Add(1) % 2)
	}
	return 0
}

func (g able) Info() games.Info {
	return games.Info{ConstantSum: g.has("sum varies"), Certain: !g.has("proofs with luck"), Headings: games.Headings{Entry: []string{or(g, "bid", "capital heading", "Bid")}}}
}

func (able) Format(n number) string { return fmt.Sprint(*n) }

func (able) Parse(text string) (number, error) {
	if text == "top" {
		return new(numbers - 1), nil
	}
	n, err := toy.Higher(mixes * (numbers + 1)).Parse(text)
	if err == nil && n%mixes >= numbers {
		err = errors.New("no such entry")
	}
	return &n, err
}

func (g able) bid(n number, seed games.Seed) int {
	if rng := seed.Rand(); *n >= mixes && rng.IntN(4) < or(g, 3, "mix ignores weights", 1) {
		return *n/mixes - 1
	}
	return *n % mixes
}

func (g able) Play(a, b number, seed games.Seed) games.Outcome {
	bonus := 0
	if g.has("Prepare changes play") {
		bonus = int(g.calls.Load())
	}
	return games.Decide(float64(g.bid(a, seed.Key(0))+bonus), float64(g.bid(b, seed.Key(1))+bonus))
}

func (g able) PlaySeries(a, b number, seed games.Seed, repeats int) (total games.Outcome) {
	for r := range repeats {
		total.Add(g.Play(a, b, seed.Key(r)))
	}
	return total
}

func (g able) PlaySeriesUntil(ctx context.Context, a, b number, seed games.Seed, repeats int) games.Outcome {
	if ctx.Err() == nil {
		return g.PlaySeries(a, b, seed, or(g, repeats, "two series", min(repeats, 2)))
	} else if g.has("deaf series") {
		<-g.stuck
	}
	return games.Outcome{}
}

func (able) Random(rng *games.Rand) number                     { return new(rng.IntN(numbers)) }
func (able) Mutate(n number, _ *games.Rand) number             { return new((*n + 1) % numbers) }
func (able) Cross(a, b number, _ *games.Rand) (number, number) { return b, a }

func (g able) PlayLive(_ context.Context, entry string, _ games.Seed) (games.Session, error) {
	_, err := g.Parse(cmp.Or(entry, or(g, "top", "no default for live play", "")))
	return func(command string) (string, error) {
		return "ok", or(g, errors.New("no such command"), "session takes anything", nil)
	}, or(g, err, "live play takes any entry", nil)
}

func (g able) Close() error { panic("closed") }

func (g able) CostModel() games.CostModel[number] {
	return games.CostModel[number]{
		UsesLuck:  func(n number) bool { return *n >= or(g, or(g, mixes, "lucky genome", 10), "unnamed luck", math.MaxInt) },
		ExtraCost: func(number, int) float64 { return or(g, 5.0, "negative cost", -5) },
		Prepare:   func(_, _ number) []func() { return []func(){func() { g.calls.Add(2) }} },
	}
}

func (g able) Breedable(n number) error {
	if *n >= or(g, numbers, "nothing breeds", 0) && !g.has("luck breeds") {
		return errors.New("a mix")
	}
	return nil
}

func (g able) Mutations() []games.Mutation[number] {
	wild := func(n number, _ *games.Rand) number { return new(*n + 1) }
	return []games.Mutation[number]{
		{Name: "up", Mutate: or(g, g.Mutate, "wild operator", wild)},
		{Name: or(g, "on", "twin operators", "up"), Mutate: g.Mutate},
	}
}

func (g able) Crossovers() []games.Crossover[number] {
	return []games.Crossover[number]{{Name: "swap", Cross: or(g, g.Cross, "nil operator", nil)}}
}

func (g able) Duel(a, b number, seed games.Seed) [2]games.Fate {
	o := g.Play(a, b, or(g, seed, "another duel", seed.Key(9)))
	return [2]games.Fate{{Died: int(o.Losses), Kills: int(o.Wins)}, {Died: int(o.Wins), Kills: int(o.Losses)}}
}

// Melee has the first entrant kill all its enemies.
func (g able) Melee(_ []number, sides []int, _ games.Seed, fates []games.Fate) {
	if !g.has("stale fates") {
		clear(fates)
	}
	for i, side := range sides {
		if side != sides[0] || i > 0 && g.has("friendly fire") {
			fates[i].Died = 1
			fates[0].Kills++
		}
	}
}

type improver struct {
	games.Batch[number]
	game able
}

func (g able) Batch(opponents []number) games.Batch[number] {
	return improver{games.PlainBatch(g, opponents), g}
}

func (b improver) Improve(n number, _ *games.Rand) number {
	g := b.game
	if g.has("Improve edits") {
		*n = numbers - 1
	}
	return new(or(g, or(g, numbers-1, "Improve worsens", 0), "Improve strays", numbers) - g.unsteady("Improve wavers"))
}

func (g able) Genomes() (iter.Seq[number], int, bool) {
	var all []number
	for n := range or(g, numbers, "short list", 3) {
		all = append(all, new(n))
	}
	all[0] = or(g, or(g, all[0], "listed twice", all[1]), "illegal listing", new(numbers))
	if g.unsteady("list wavers") == 1 {
		slices.Reverse(all)
	}
	return slices.Values(all), len(all) + or(g, 0, "miscount", 1), true
}

// Candidates are twice the genomes, which are the even ones halved.
func (g able) Candidates() (int64, float64, bool) {
	return or[int64](g, 2*numbers, "few candidates", 6), or(g, 1.0, "free sifting", 0), true
}

func (g able) Sift(from, to int64) iter.Seq[number] {
	return func(yield func(number) bool) {
		for n := or(g, from, "sifts from the start", 0); n < to; n++ {
			if (n%2 == 0 || g.has("sifted twice")) && !yield(new(int(n/2))) {
				return
			}
		}
	}
}

func (g able) Adapt(_ context.Context, _ []number, limited bool) games.Breeder[number] {
	if limited && g.has("adapts badly") {
		g.fault = "few candidates"
		return g
	}
	return nil
}

func (g able) Prove(ctx context.Context, field []number, start number, opts games.ProofOptions) (games.Proof[number], error) {
	if g.has("deaf proof") {
		<-g.stuck
	}
	if ctx.Err() != nil && g.has("proof returns ctx's error") {
		return games.Proof[number]{}, ctx.Err()
	}
	if opts.Progress != nil {
		opts.Progress(or(g, 1.0, "percent progress", 100))
	}
	best, score := or(g, new(numbers-1), "lazy proof", start), 0.0
	for _, opponent := range field {
		score += games.ByWinsAndTies.Score(g.Play(best, opponent, 0))
	}
	score /= or(g, 1.0, "mean score", float64(len(field)))
	return games.Proof[number]{Entry: best, Score: score, Bound: score + or(g, 0.0, "proved too soon", 1), Proved: true}, nil
}

type ablePool struct {
	able
	entries []number
}

func (g able) Pool(entries []number) (games.Pool[number], bool) { return ablePool{g, entries}, true }

func (g able) Guess(_ context.Context, n int, _ *games.Rand) []number {
	return slices.Repeat([]number{new(or(g, g.unsteady("guess wavers"), "illegal guess", numbers))}, or(g, n, "long guess", n+1))
}

func (p ablePool) score(entry number, weights []float64) (total float64) {
	for j, opponent := range p.entries {
		total += or(p.able, weights[j], "pool ignores weights", 1) * games.ByWinsAndTies.Score(p.Play(entry, opponent, 0))
	}
	return total
}

func (p ablePool) Scores(weights []float64) (scores []float64) {
	for _, entry := range p.entries {
		scores = append(scores, p.score(entry, weights))
	}
	return scores
}

func (p ablePool) BestReply(_ context.Context, weights []float64) games.Proof[number] {
	best := new(or(p.able, numbers-1, "lazy reply", 0))
	score := p.score(best, weights) + or(p.able, 0.0, "reply's score", 1)
	return games.Proof[number]{Entry: best, Score: score, Bound: score + or(p.able, 0.0, "reply proved too soon", 1), Proved: true}
}

func (g able) Coarsen(entries []number) (games.Breeder[number], []number) {
	return g, entries[or(g, 0, "grid loses one", 1):]
}

func (g able) Blur(n number, _ *games.Rand) number { return or(g, n, "blurs too far", new(numbers)) }

func (g able) Mix(entries []number, weights []float64) (number, bool) {
	if len(entries) != 2 {
		return entries[0], weights[0] > 0 || g.has("weightless mix")
	}
	return new(mixes*(*entries[0]+1) + *entries[1]), *entries[1] < numbers || g.has("mix of mixes")
}

func (g able) findings(fault string) games.Findings {
	return games.Findings{Figures: []games.Figure{{Name: or(g, "best_bid", fault, "Best bid"), Values: []float64{1}}}}
}

func (g able) Advise(_, _ number) games.Findings {
	advice := g.findings("advice's name")
	advice.Figures[0].Values[0] = or(g, float64(g.unsteady("advice wavers")), "advice is NaN", math.NaN())
	advice.Sections = []games.Section{{Header: []string{"bid"}, Rows: [][]string{or(g, []string{"1"}, "ragged advice", nil)}}}
	return advice
}

func (g able) Studies() []games.Study {
	quick := func(context.Context, games.Seed, int) (games.Findings, error) { return g.findings("study's name"), nil }
	endless := func(ctx context.Context, _ games.Seed, _ int) (games.Findings, error) {
		<-or(g, ctx.Done(), "deaf study", g.stuck)
		return games.Findings{}, ctx.Err()
	}
	return []games.Study{
		{Name: "quick", Figures: []string{"best_bid"}, Run: quick},
		{Name: or(g, "endless", "twin studies", "quick"), Figures: []string{or(g, "limit", "declared name", "the limit")}, Run: endless},
	}
}

func (g able) Curves() games.Curves {
	return games.Curves{X: []float64{1, 2}, Names: or(g, []string{"bid"}, "nameless curve", nil), Y: [][]float64{or(g, []float64{1, 2}, "short curve", nil)}}
}

func (g able) Players() []string { return []string{or(g, "top", "unknown player", "tip"), "always:N"} }

func (g able) Resize(columns int) games.Setting {
	return games.Setting{Key: "size", Value: fmt.Sprint(or(g, columns, "fixed size", 3))}
}
