package blotto

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/spread"
	"github.com/contender/contender/internal/allowed"
	"github.com/contender/contender/internal/budget"
)

// A generalBreeder breeds and lists entries with none of the plain game's
// assumptions: any entry may be illegal, and keeping soldiers home may pay. It
// serves a script's game, and the plain game under a requirement.
type generalBreeder struct {
	plain *game
	space spread.Space
	set   allowed.Set[Entry]
	// legalCost is the nanoseconds that set.Has takes, or 0 if every entry is legal.
	legalCost float64
	// breedCost is the nanoseconds that a mutation spends in set.Has, once adapt has measured it.
	breedCost float64

	// These are worked out when first needed, since playing needs none of them.
	sample, listed func(context.Context) legalSample
	changer        func() *spread.Changer
	genomes        func() ([]Entry, bool)
}

// A legalSample is some legal entries, with the patterns that drew them.
type legalSample struct {
	entries  []Entry
	patterns []spread.Pattern
	triedAll bool // so if it has no entries, none is legal
}

// keepFinished returns a function that finds a sample only until it has once done so without being stopped.
func keepFinished(find func(context.Context) legalSample) func(context.Context) legalSample {
	var kept atomic.Pointer[legalSample]
	var finding sync.Mutex
	return func(ctx context.Context) legalSample {
		if kept.Load() == nil {
			finding.Lock()
			defer finding.Unlock()
		}
		if sample := kept.Load(); sample != nil {
			return *sample
		}
		sample := find(ctx)
		if ctx.Err() == nil {
			kept.Store(&sample)
		}
		return sample
	}
}

func newGeneralBreeder(plain *game, legal func(Entry) bool, legalCost float64) *generalBreeder {
	rules := plain.rules
	b := &generalBreeder{plain: plain, legalCost: legalCost}
	b.space = spread.Space{Values: rules.Values, Soldiers: int64(rules.Soldiers), Unit: amount{whole: 1}.units(plain.decimals()), HoldBack: rules.HoldBack}
	b.sample, b.listed, b.genomes = keepFinished(b.findSample), keepFinished(b.findListed), sync.OnceValues(b.findGenomes)
	// Only a caller who has not been through Adapt waits for these, with no way to stop.
	known := func() []Entry { return b.starts(context.Background(), nil).entries }
	b.set = allowed.Set[Entry]{Has: legal, Format: plain.Format, Known: known, Draw: b.draw, Change: b.change}
	b.changer = sync.OnceValue(func() *spread.Changer {
		var legal [][]int64
		for _, entry := range b.sample(context.Background()).entries {
			legal = append(legal, b.amounts(entry))
		}
		return b.space.Changer(legal)
	})
	return b
}

// Adapt gives up, in a limited search, the assumption that sending every soldier is best.
func (g *game) Adapt(_ context.Context, _ []Entry, limited bool) games.Breeder[Entry] {
	if !limited {
		return nil
	}
	return struct {
		games.Game[Entry]
		*generalBreeder
	}{g, newGeneralBreeder(g, func(Entry) bool { return true }, 0)}
}

// adapt does the slow work that comes before one search: it finds legal entries, and how hard they are to change.
func (b *generalBreeder) adapt(ctx context.Context, known []Entry) *generalBreeder {
	if b.legalCost == 0 {
		return b
	}
	sample, fitted := b.starts(ctx, known), newGeneralBreeder(b.plain, b.set.Has, b.legalCost)
	fitted.genomes, fitted.sample = b.genomes, func(context.Context) legalSample { return sample }

	const mutations = 16
	counting, tests, rng := fitted.set, 0, games.Seed(0).For("cost").Rand()
	counting.Has = func(entry Entry) bool { tests++; return b.set.Has(entry) }
	for i := 0; i < mutations && ctx.Err() == nil; i++ {
		counting.Mutate(sample.entries[i%len(sample.entries)], &rng)
	}
	fitted.breedCost = b.legalCost * max(float64(tests)/mutations, 1)
	return fitted
}

// amounts returns an entry in the space's units. It drops any finer fractions.
func (b *generalBreeder) amounts(entry Entry) []int64 { return entry.units(b.plain.decimals()) }

func (b *generalBreeder) entry(amounts []int64) Entry {
	if b.space.Unit > 1 {
		return b.plain.fromUnits(amounts)
	}
	return wholeEntry(amounts)
}

func (b *generalBreeder) entries(all iter.Seq[[]int64]) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		all(func(amounts []int64) bool { return yield(b.entry(amounts)) })
	}
}

// The sample is complete with manySampled entries, or with fewSampled once a
// fiftieth of its budget is spent. More would show more kinds of legal entry, and delay every search.
const manySampled, fewSampled = 256, 16

// findSample draws entries of random patterns until enough are legal.
func (b *generalBreeder) findSample(ctx context.Context) (sample legalSample) {
	if b.legalCost == 0 {
		return sample
	}
	const drawCost = 250 // nanoseconds per town
	tries := budget.Count(budget.FindingLegal, b.legalCost+float64(drawCost*float64(b.plain.towns())), 100, 1_000_000)
	if count, ok := b.space.Count(); ok {
		tries = int(min(int64(tries), count)) // past that, listing is surer and no slower
	}
	rng, seen := games.Seed(0).For("legal").Rand(), map[string]bool{}
	for try := 0; try < tries && ctx.Err() == nil && len(seen) < manySampled && (len(seen) < fewSampled || try < tries/50); try++ {
		pattern := b.space.NewPattern(&rng)
		if entry := b.entry(b.space.Draw(pattern, &rng)); b.set.Has(entry) && !seen[entry.String()] {
			seen[entry.String()] = true
			sample.entries, sample.patterns = append(sample.entries, entry), append(sample.patterns, pattern)
		}
	}
	return sample
}

// findListed returns the first legal entry of a listing, if that is quick.
func (b *generalBreeder) findListed(ctx context.Context) (sample legalSample) {
	sample.entries, sample.triedAll = allowed.First(ctx, b)
	return sample
}

// starts returns at least one legal entry, or fails: those drawn, with the known ones if those are few, or else one listed.
func (b *generalBreeder) starts(ctx context.Context, known []Entry) legalSample {
	sample := b.sample(ctx)
	if len(sample.entries) < fewSampled {
		sample.entries = slices.Clip(sample.entries)
		for entry := range b.set.Filter(slices.Values(known)) {
			if sample.entries = append(sample.entries, entry); len(sample.entries) == manySampled || ctx.Err() != nil {
				break
			}
		}
	}
	if len(sample.entries) == 0 {
		sample = b.listed(ctx)
	}
	switch {
	case len(sample.entries) > 0:
	case sample.triedAll:
		games.Fail(errors.New("the script's legal allows no entry: all were tried; check it, and the parameters soldiers, values and hold_back"))
	case ctx.Err() != nil:
		games.Fail(context.Cause(ctx))
	default:
		games.Fail(errors.New("found no entry that the script's legal allows, and there are too many to try them all; " +
			"check it, or put a legal entry in the field or among the start entries, and the search will go on from that"))
	}
	return sample
}

// draw mostly uses a pattern that has given a legal entry.
func (b *generalBreeder) draw(rng *games.Rand) Entry {
	pattern := b.space.NewPattern(rng)
	if patterns := b.sample(context.Background()).patterns; len(patterns) > 0 && rng.IntN(8) > 0 {
		pattern = patterns[rng.IntN(len(patterns))]
	}
	return b.entry(b.space.Draw(pattern, rng))
}

// change at times draws afresh, since a legal entry may have no other near it.
func (b *generalBreeder) change(entry Entry, rng *games.Rand) Entry {
	if b.legalCost > 0 && rng.IntN(40) == 0 {
		return b.draw(rng)
	}
	return b.entry(b.changer().Change(b.amounts(entry), rng))
}

func (b *generalBreeder) cross(x, y Entry, rng *games.Rand) (Entry, Entry) {
	first, second := b.amounts(x), b.amounts(y)
	return b.entry(b.changer().Cross(first, second, rng)), b.entry(b.changer().Cross(second, first, rng))
}

// legalNear returns an entry if it is legal, and otherwise a legal one that is
// near it, though perhaps not the nearest. The entry must suit the parameters.
func (b *generalBreeder) legalNear(entry Entry, rng *games.Rand) Entry {
	if b.set.Has(entry) {
		return entry
	}
	known := b.set.Known()
	start := slices.MinFunc(known, func(x, y Entry) int { return cmp.Compare(b.plain.Distance(x, entry), b.plain.Distance(y, entry)) })
	return b.entry(b.changer().Approach(b.amounts(start), b.amounts(entry), func(near []int64) bool { return b.set.Has(b.entry(near)) }, rng))
}

func (b *generalBreeder) Random(rng *games.Rand) Entry              { return b.set.Random(rng) }
func (b *generalBreeder) Mutate(entry Entry, rng *games.Rand) Entry { return b.set.Mutate(entry, rng) }

func (b *generalBreeder) Cross(x, y Entry, rng *games.Rand) (Entry, Entry) {
	return b.set.Cross(b.cross, x, y, rng)
}

func (b *generalBreeder) Mutations() []games.Mutation[Entry] {
	return b.set.Mutations(b.plain.Mutations())
}

func (b *generalBreeder) Crossovers() []games.Crossover[Entry] {
	return b.set.Crossovers(b.plain.Crossovers())
}

func (b *generalBreeder) Neighbours(entry Entry) iter.Seq[Entry] {
	return b.set.Neighbours(entry, b.entries(b.changer().Neighbours(b.amounts(entry))))
}

// Candidates are all the entries that the parameters allow, unless those allow fractions.
func (b *generalBreeder) Candidates() (count int64, cost float64, ok bool) {
	count, ok = b.space.Count()
	return count, b.legalCost + float64(40+2*b.plain.towns()), ok
}

func (b *generalBreeder) Sift(from, to int64) iter.Seq[Entry] {
	return b.set.Filter(b.entries(b.space.List(from, to)))
}

// Genomes lists the legal entries, if they are few and quickly sifted.
func (b *generalBreeder) Genomes() (all iter.Seq[Entry], count int, ok bool) {
	genomes, ok := b.genomes()
	return slices.Values(genomes), len(genomes), ok
}

func (b *generalBreeder) findGenomes() (genomes []Entry, ok bool) {
	count, cost, ok := b.Candidates()
	if !ok || float64(count)*cost > budget.Counting || b.legalCost == 0 && count > mostGenomes {
		return nil, false
	}
	for entry := range b.Sift(0, count) {
		if genomes = append(genomes, entry); len(genomes) > mostGenomes {
			return nil, false
		}
	}
	return genomes, true
}
