package blotto

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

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

	// These are worked out when first needed, since playing needs none of them.
	sample  func() legalSample
	changer func() *spread.Changer
	genomes func() ([]Entry, bool)
}

// A legalSample is some legal entries, with the patterns that drew them.
type legalSample struct {
	entries  []Entry
	patterns []spread.Pattern
}

// Adapt gives up, in a limited search, the assumption that sending every soldier is best.
func (g *game) Adapt(_ []Entry, limited bool) games.Breeder[Entry] {
	if !limited {
		return nil
	}
	return newGeneralBreeder(g, func(Entry) bool { return true }, 0).serving(g)
}

// adapt lets known entries seed a search, if legal ones are hard to find.
func (b *generalBreeder) adapt(known []Entry) *generalBreeder {
	adapted := newGeneralBreeder(b.plain, b.set.Has, b.legalCost)
	adapted.genomes = b.genomes
	adapted.sample = sync.OnceValue(func() legalSample {
		sample := b.sample()
		if len(sample.entries) < fewSampled {
			sample.entries = slices.AppendSeq(slices.Clip(sample.entries), b.set.Filter(slices.Values(known)))
		}
		return sample
	})
	return adapted
}

func (b *generalBreeder) serving(game games.Game[Entry]) games.Breeder[Entry] {
	return struct {
		games.Game[Entry]
		*generalBreeder
	}{game, b}
}

func newGeneralBreeder(plain *game, legal func(Entry) bool, legalCost float64) *generalBreeder {
	rules := plain.rules
	b := &generalBreeder{plain: plain, legalCost: legalCost}
	b.space = spread.Space{Values: rules.Values, Soldiers: int64(rules.Soldiers), Unit: amount{whole: 1}.units(plain.decimals()), HoldBack: rules.HoldBack}
	b.set = allowed.Set[Entry]{Has: legal, Format: plain.Format, Known: sync.OnceValue(b.findKnown), Draw: b.draw, Change: b.change}
	b.sample, b.genomes = sync.OnceValue(b.findSample), sync.OnceValues(b.findGenomes)
	b.changer = sync.OnceValue(func() *spread.Changer {
		var legal [][]int64
		for _, entry := range b.sample().entries {
			legal = append(legal, b.amounts(entry))
		}
		return b.space.Changer(legal)
	})
	return b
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
func (b *generalBreeder) findSample() (sample legalSample) {
	if b.legalCost == 0 {
		return sample
	}
	const drawCost = 250 // nanoseconds per town
	tries := budget.Count(budget.FindingLegal, b.legalCost+float64(drawCost*float64(b.plain.towns())), 1000, 1_000_000)
	if count, ok := b.space.Count(); ok {
		tries = int(min(int64(tries), count)) // past that, listing is surer and no slower
	}
	rng, seen := games.Seed(0).For("legal").Rand(), map[string]bool{}
	for try := 0; try < tries && len(seen) < manySampled && (len(seen) < fewSampled || try < tries/50); try++ {
		pattern := b.space.NewPattern(&rng)
		if entry := b.entry(b.space.Draw(pattern, &rng)); b.set.Has(entry) && !seen[entry.String()] {
			seen[entry.String()] = true
			sample.entries, sample.patterns = append(sample.entries, entry), append(sample.patterns, pattern)
		}
	}
	return sample
}

// findKnown returns the sample or, if that is empty, the first legal entry of a listing.
func (b *generalBreeder) findKnown() []Entry {
	entries, triedAll := b.sample().entries, false
	if len(entries) == 0 {
		entries, triedAll = allowed.First(context.Background(), b)
	}
	if triedAll {
		games.Fail(errors.New("the script's legal allows no entry: all were tried; check it, and the parameters soldiers, values and hold_back"))
	} else if len(entries) == 0 {
		games.Fail(errors.New("found no entry that the script's legal allows, and there are too many to try them all; " +
			"check it, or put a legal entry in the field or among the start entries, and the search will go on from that"))
	}
	return entries
}

// draw mostly uses a pattern that has given a legal entry.
func (b *generalBreeder) draw(rng *games.Rand) Entry {
	pattern := b.space.NewPattern(rng)
	if patterns := b.sample().patterns; len(patterns) > 0 && rng.IntN(8) > 0 {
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
