package blotto

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/internal/numbers"
	"github.com/contender/contender/internal/limit"
)

// This file holds the arithmetic by which searches use fractions. They count
// in units, which are soldiers to a fixed number of decimal places.

// units returns an amount in units, rounded down.
func (a amount) units(decimals int) int64 {
	n := int64(a.whole)
	for place := range decimals {
		if n *= 10; place < len(a.fraction) {
			n += int64(a.fraction[place] - '0')
		}
	}
	return n
}

// units returns each town's soldiers in units, rounded down.
func (e *Entry) units(decimals int) []int64 {
	units := make([]int64, len(e.soldiers))
	for town := range units {
		units[town] = e.at(town).units(decimals)
	}
	return units
}

func wholeEntry(sent []int64) Entry {
	soldiers := make([]int32, len(sent))
	for town, n := range sent {
		soldiers[town] = int32(n)
	}
	return Entry{soldiers: soldiers}
}

func (g *game) armyUnits(decimals int) int64 {
	return amount{whole: int32(g.rules.Soldiers)}.units(decimals)
}

// amountOf reads the digits of a count of units.
func amountOf(digits string, decimals int) amount {
	digits = strings.Repeat("0", max(decimals+1-len(digits), 0)) + digits
	point := len(digits) - decimals
	whole, _ := strconv.Atoi(digits[:point]) // no more than an army
	return amount{int32(whole), strings.TrimRight(digits[point:], "0")}
}

func entryOf(amounts []amount) Entry {
	entry := Entry{soldiers: make([]int32, len(amounts))}
	for town, sent := range amounts {
		if entry.soldiers[town] = sent.whole; sent.fraction != "" {
			if entry.fractions == nil {
				entry.fractions = make([]string, len(amounts))
			}
			entry.fractions[town] = sent.fraction
		}
	}
	return entry
}

// decimals returns the places to which breeding and climbing count. One
// soldier is then enough to outbid a tie in every town, ten times over.
func (g *game) decimals() int {
	if !g.rules.Fractions {
		return 0
	}
	return 1 + len(strconv.Itoa(g.towns()-1))
}

// toUnits returns an entry in the units of breeding. One town gets all that is spare.
func (g *game) toUnits(entry Entry, receiver func() int) []int64 {
	decimals := g.decimals()
	units, spare := make([]int64, g.towns()), g.armyUnits(decimals)
	for town := range units {
		units[town] = entry.at(town).units(decimals)
		spare -= units[town]
	}
	if spare > 0 {
		units[receiver()] += spare
	}
	return units
}

func (g *game) fromUnits(units []int64) Entry { return entryInUnits(units, g.decimals()) }

func entryInUnits(units []int64, decimals int) Entry {
	amounts := make([]amount, len(units))
	for town, n := range units {
		amounts[town] = amountOf(strconv.FormatInt(n, 10), decimals)
	}
	return entryOf(amounts)
}

// breakTies has one town give a unit to each of the others, if it has so many.
func breakTies(units []int64, from int) bool {
	if units[from] < int64(len(units)) {
		return false
	}
	for to := range units {
		move(units, from, to, 1)
	}
	return true
}

// moveFraction moves up to one soldier from a town to another. Small parts are the likeliest.
func (g *game) moveFraction(entry Entry, rng *games.Rand) Entry {
	from := rng.IntN(g.towns())
	units := g.toUnits(entry, func() int { return from })
	if g.towns() > 1 {
		most := max(int(amount{whole: 1}.units(g.decimals()))>>rng.IntN(8), 1)
		move(units, from, numbers.Other(from, g.towns(), rng), min(units[from], int64(1+rng.IntN(most))))
	}
	return g.fromUnits(units)
}

// Coarsen returns the game in whole soldiers, unless those are too few to stand for fractions.
func (g *game) Coarsen(entries []Entry) (games.Breeder[Entry], []Entry) {
	if !g.rules.Fractions || g.rules.Soldiers < 2*g.towns() {
		return nil, nil
	}
	whole, rounded, rng := *g, make([]Entry, len(entries)), games.Seed(0).Rand()
	whole.rules.Fractions = false
	for i, entry := range entries {
		shares := make([]uint64, g.towns())
		for town := range shares {
			shares[town] = uint64(entry.at(town).units(1))
		}
		rounded[i] = g.apportion(shares, &rng)
	}
	return &whole, rounded
}

// Blur has each town pass up to nine tenths of a soldier to the next, around a random ring.
// Finer parts would leave fewer ties to win, and make the mix slower to play.
func (g *game) Blur(entry Entry, rng *games.Rand) Entry {
	ring, tenths := make([]int, g.towns()), make([]int64, g.towns())
	for town := range ring {
		ring[town], tenths[town] = town, entry.at(town).units(1)
	}
	rng.Shuffle(len(ring), func(i, j int) { ring[i], ring[j] = ring[j], ring[i] })
	for i, from := range ring {
		if entry.soldiers[from] > 0 { // an empty town keeps what it gets, or it would mostly stay empty
			move(tenths, from, ring[(i+1)%len(ring)], int64(rng.IntN(10)))
		}
	}
	return entryInUnits(tenths, 1)
}

// sumFractions adds up an entry's fractions exactly. The sum is in an amount's form.
func (e *Entry) sumFractions() (whole int32, fraction string) {
	decimals := 0
	for _, digits := range e.fractions {
		decimals = max(decimals, len(digits))
	}
	sum := make([]byte, decimals)
	for place := decimals - 1; place >= 0; place-- {
		for _, digits := range e.fractions {
			if place < len(digits) {
				whole += int32(digits[place] - '0')
			}
		}
		sum[place], whole = '0'+byte(whole%10), whole/10
	}
	return whole, strings.TrimRight(string(sum), "0")
}

// divided returns how many soldiers an entry has cut up to make its fractions.
func (e *Entry) divided() int32 {
	whole, fraction := e.sumFractions()
	if fraction != "" {
		whole++
	}
	return whole
}

// sending returns the entry that sends each town just its amount, or if above is
// true a little more, in as few decimal places as will do. What is spare goes to
// the most valuable town. It returns false if the army is too small.
func (g *game) sending(amounts []amount, above bool) (Entry, bool) {
	longest := 0
	for _, sent := range amounts {
		longest = max(longest, len(sent.fraction))
	}
	// Four places more leave room for a unit in each of limit.Towns, if there is any room.
	fewest, most, extra := longest, longest, new(big.Int)
	if above {
		fewest, most, extra = 1, min(longest+4, limit.Decimals), big.NewInt(1)
	}
	for decimals := fewest; decimals <= most; decimals++ {
		spare, units := amount{whole: int32(g.rules.Soldiers)}.bigUnits(decimals), make([]*big.Int, len(amounts))
		for town, sent := range amounts {
			units[town] = sent.bigUnits(decimals)
			spare.Sub(spare, units[town].Add(units[town], extra))
		}
		if spare.Sign() >= 0 {
			richest := units[slices.Index(g.weights, slices.Max(g.weights))]
			richest.Add(richest, spare)
			sent := make([]amount, len(units))
			for town, n := range units {
				sent[town] = amountOf(n.String(), decimals)
			}
			return entryOf(sent), true
		}
	}
	return Entry{}, false
}

// bigUnits is units for any number of places.
func (a amount) bigUnits(decimals int) *big.Int {
	n, _ := new(big.Int).SetString(strconv.Itoa(int(a.whole))+(a.fraction + strings.Repeat("0", decimals))[:decimals], 10)
	return n
}
