package coach

import (
	"encoding/binary"
	"math/bits"
	"sync"

	"github.com/contender/contender/internal/reuse"
)

// A round depends only on who can score against whom. With both lines strongest
// first, that is two staircases: for each of away's players, how many of home's
// would score against that player, and how many would at least not concede.
// There are 252 staircases, so one small table serves any lines under any rules.
//
// A staircase is numbered by adding up stair[place][count] over away's places:
// the combinatorial number system (Knuth, TAOCP 7.2.1.3).
var stair = func() (terms [LineSize][LineSize + 1]uint16) {
	for place := range terms {
		for count := 1; count <= LineSize; count++ {
			if terms[place][count] = terms[place][count-1]; place == 0 {
				terms[place][count]++
			} else {
				terms[place][count] += terms[place-1][count]
			}
		}
	}
	return terms
}()

// A shape is the two staircases of a round, a byte each.
type shape = uint16

// shapeTerm returns what away's player in one place adds to a shape.
func shapeTerm(place, scorers, holders int) shape {
	return stair[place][scorers]<<8 | stair[place][holders]
}

// matchUp takes a word of home's skills, and sets a byte to 1 for each player who would score
// against one of away's, and for each who would not concede.
func (r *Rules) matchUp(home uint64, away uint8) (scorers, holders uint64) {
	leads := home + uint64(0x80-away)*lowBits
	return (leads - uint64(r.Margin)*lowBits) & highBits >> 7, (leads + uint64(r.Margin-1)*lowBits) & highBits >> 7
}

// A tally is a round's score, packed so that home prefers the greater:
// netStep·(net goals + LineSize) + home's goals.
type tally = uint8

const netStep = 8

func untally(t tally) Score {
	home := int(t % netStep)
	return Score{home, home - (int(t/netStep) - LineSize)}
}

// tallies returns the result of each shape of round under home's best arrangement.
var tallies = sync.OnceValue(func() *[1 << 16]tally {
	table := new([1 << 16]tally)
	// best[used] is the most that a set of home's players earns against as many of away's strongest.
	var best [1 << LineSize]tally
	var bySize [LineSize + 1][]uint
	for used := range uint(len(best)) {
		bySize[bits.OnesCount(used)] = append(bySize[bits.OnesCount(used)], used)
	}
	var extend func(place, leastScorers, leastHolders int, partial shape)
	extend = func(place, leastScorers, leastHolders int, partial shape) {
		if place == LineSize {
			table[partial] = best[len(best)-1]
			return
		}
		for scorers := leastScorers; scorers <= LineSize; scorers++ {
			for holders := max(scorers, leastHolders); holders <= LineSize; holders++ {
				for _, used := range bySize[place+1] {
					best[used] = 0
					for left := used; left != 0; left &= left - 1 {
						player := bits.TrailingZeros(left)
						best[used] = max(best[used], best[used&^(1<<player)]+faceOffTally(player, scorers, holders))
					}
				}
				extend(place+1, scorers, holders, partial+shapeTerm(place, scorers, holders))
			}
		}
	}
	extend(0, 0, 0, 0)
	return table
})

// faceOffTally returns what home's player in one place adds to a tally.
func faceOffTally(place, scorers, holders int) tally {
	switch {
	case place < scorers:
		return 2*netStep + 1
	case place < holders:
		return netStep
	}
	return 0
}

// LookUpRound returns the score of two lines under home's best arrangement.
func (r *Rules) LookUpRound(home, away Line) Score {
	skills := uint64(binary.LittleEndian.Uint32(home[:])) | uint64(home[4])<<32
	count := func(players uint64) int { return byteAt(players*lowBits, LineSize-1) }
	var s shape
	for place, skill := range away {
		scorers, holders := r.matchUp(skills, skill)
		s += shapeTerm(place, count(scorers), count(holders))
	}
	return untally(tallies()[s])
}

// lookUpGame returns the score that Rounds gives.
func (r *Rules) lookUpGame(home, away Lineup, answer int) Score {
	second, third := home[(answer+1)%LineCount], home[(answer+2)%LineCount]
	rest := r.LookUpRound(second, away[1]).plus(r.LookUpRound(third, away[2]))
	if swapped := r.LookUpRound(third, away[1]).plus(r.LookUpRound(second, away[2])); swapped.better(rest) {
		rest = swapped
	}
	return r.LookUpRound(home[answer], away[0]).plus(rest)
}

// LookUpAll returns home's net goals plus LineSize for every pair of lines, a
// row for each of away's. All the lines must be strongest first.
func (r *Rules) LookUpAll(home, away []Line) [][]uint8 {
	var t roundTable
	t.fill(r, home, away)
	return t.rows
}

// A roundTable is the result of LookUpAll, in memory that can be filled again.
type roundTable struct {
	rows  [][]uint8
	cells []uint8
}

// fill works on eight of home's lines at a time.
func (t *roundTable) fill(r *Rules, home, away []Line) {
	width := (len(home) + 7) &^ 7
	t.rows, t.cells = reuse.Unset(t.rows, len(away)), reuse.Unset(t.cells, len(away)*width)
	var skills [LineSize]uint32 // a bit for each that away has in each place
	for j, l := range away {
		t.rows[j] = t.cells[j*width:][:len(home)]
		for place, skill := range l {
			skills[place] |= 1 << skill
		}
	}
	table := tallies()
	var terms [LineSize][TopSkill + 1]struct{ scorers, holders uint64 }
	for start := 0; start < len(home); start += 8 {
		var ranks [LineSize]uint64
		for i, l := range home[start:min(start+8, len(home))] {
			for rank, skill := range l {
				ranks[rank] |= uint64(skill) << (8 * i)
			}
		}
		for place, left := range skills {
			for ; left != 0; left &= left - 1 {
				skill := uint8(bits.TrailingZeros32(left))
				var scorers, holders uint64
				for rank, players := range ranks { // each of those counted adds one step of the stair
					scores, holds := r.matchUp(players, skill)
					step := uint64(stair[place][rank+1] - stair[place][rank])
					scorers, holders = scorers+step*scores, holders+step*holds
				}
				terms[place][skill].scorers, terms[place][skill].holders = scorers, holders
			}
		}
		for j := range away {
			l := &away[j]
			a, b, c, d, e := &terms[0][l[0]], &terms[1][l[1]], &terms[2][l[2]], &terms[3][l[3]], &terms[4][l[4]]
			eight := lookUp(table, a.scorers+b.scorers+c.scorers+d.scorers+e.scorers, a.holders+b.holders+c.holders+d.holders+e.holders)
			binary.LittleEndian.PutUint64(t.cells[j*width+start:], nets(eight))
		}
	}
}

// lookUp returns the tallies of eight rounds, given their two staircases.
func lookUp(table *[1 << 16]tally, scorers, holders uint64) uint64 {
	even, odd := scorers&evenBytes<<8|holders&evenBytes, scorers&^evenBytes|holders>>8&evenBytes
	return uint64(table[shape(even)]) | uint64(table[shape(odd)])<<8 |
		uint64(table[shape(even>>16)])<<16 | uint64(table[shape(odd>>16)])<<24 |
		uint64(table[shape(even>>32)])<<32 | uint64(table[shape(odd>>32)])<<40 |
		uint64(table[shape(even>>48)])<<48 | uint64(table[shape(odd>>48)])<<56
}

// nets returns the net goals plus LineSize of eight tallies.
func nets(tallies uint64) uint64 { return tallies / netStep & (0xff / netStep * lowBits) }

// Masks for working on the eight bytes of a word at once.
const (
	lowBits   = 0x0101010101010101
	highBits  = 0x8080808080808080
	evenBytes = 0x00ff00ff00ff00ff
)

// greater returns the greater of each pair of bytes, all below 128.
func greater(a, b uint64) uint64 {
	excess := (a | highBits) - b
	keep := excess & highBits
	return b + excess&(keep-keep>>7)
}

// byteAt returns one byte of a word, from 0 for the lowest.
func byteAt(word uint64, i int) int { return int(uint8(word >> (8 * i))) }
