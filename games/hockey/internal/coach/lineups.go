package coach

import (
	"math/bits"
	"slices"

	"github.com/contender/contender/internal/reuse"
)

// lineups lists the ways to form a team's lines. Players of equal skill
// are interchangeable, so a typical team has a few hundred lines and a few
// thousand splits.
type lineups struct {
	lines []Line
	// players has a bit for each player of each line. Of equal players, a line takes the first.
	players []uint16
	// users has, for each 64 lines and each player, a bit for each line that takes that player.
	users [][TeamSize]uint64
	// mirror turns each run of equal players round.
	mirror [TeamSize]int

	splits []split
	rest   []uint16 // working space
}

// A split is three lines, by their places in the list, that use every player once.
type split = [LineCount]uint16

func newLineups(t Team) *lineups {
	all := new(lineups)
	all.setTeam(t)
	all.listSplits()
	return all
}

// Lines returns every different line that players, strongest first, can form.
func Lines(players []uint8) []Line {
	var all lineups
	all.listLines(players, 0, Line{}, 0, 0)
	return all.lines
}

// setTeam lists a team's lines in place of the last team's.
func (all *lineups) setTeam(t Team) {
	all.lines, all.players = all.lines[:0], all.players[:0]
	all.listLines(t[:], 0, Line{}, 0, 0)
	all.users = reuse.Zeros(all.users, (len(all.lines)+63)/64)
	for l, players := range all.players {
		for ; players != 0; players &= players - 1 {
			all.users[l/64][bits.TrailingZeros16(players)] |= 1 << (l % 64)
		}
	}
	for first, end := 0, 0; first < TeamSize; first = end {
		for end < TeamSize && t[end] == t[first] {
			end++
		}
		for player := first; player < end; player++ {
			all.mirror[player] = first + end - 1 - player
		}
	}
}

// listLines adds, strongest first, each line that fills the rest of partial from players[next:].
// Taken has a bit for each player of partial, and is good only if the players are no more than a team.
func (all *lineups) listLines(players []uint8, next int, partial Line, filled int, taken uint16) {
	if filled == LineSize {
		all.lines, all.players = append(all.lines, partial), append(all.players, taken)
		return
	}
	for i := next; i <= len(players)-(LineSize-filled); i++ {
		if i == next || players[i] != players[i-1] {
			partial[filled] = players[i]
			all.listLines(players, i+1, partial, filled+1, taken|1<<i)
		}
	}
}

// beside lists the lines that the players outside one line can form, until the next call.
// The list is in order of strength, so a line's complement is as far from the other end.
func (all *lineups) beside(line int) []uint16 {
	// If this line takes the last of equal players, it shares none with those lines.
	var taken [LineSize]int
	for i, players := 0, all.players[line]; i < LineSize; i, players = i+1, players&(players-1) {
		taken[i] = all.mirror[bits.TrailingZeros16(players)]
	}
	rest := all.rest[:0]
	for word := range all.users {
		u := &all.users[word]
		free := ^(u[taken[0]] | u[taken[1]] | u[taken[2]] | u[taken[3]] | u[taken[4]])
		for free &= 1<<(len(all.lines)-64*word) - 1; free != 0; free &= free - 1 {
			rest = append(rest, uint16(64*word+bits.TrailingZeros64(free)))
		}
	}
	all.rest = rest
	return rest
}

// listSplits lists every split once, with its lines in the order of the list.
func (all *lineups) listSplits() {
	splits := all.splits[:0]
	// The first line has the strongest player.
	for first := 0; first < len(all.lines) && all.players[first]&1 != 0; first++ {
		rest := all.beside(first)
		i, _ := slices.BinarySearch(rest, uint16(first))
		for j := len(rest) - 1 - i; i <= j; i, j = i+1, j-1 {
			splits = append(splits, split{uint16(first), rest[i], rest[j]})
		}
	}
	all.splits = splits
}

// appendOpening appends the splits that have a line, each turned round until that line is first.
func (all *lineups) appendOpening(splits []split, line int) []split {
	first, rest := uint16(line), all.beside(line)
	for i, j := 0, len(rest)-1; i <= j; i, j = i+1, j-1 {
		second, third := rest[i], rest[j]
		if second < first && first <= third {
			second, third = third, second
		}
		splits = append(splits, split{first, second, third})
	}
	return splits
}

func (all *lineups) lineup(s split) Lineup {
	return Lineup{all.lines[s[0]], all.lines[s[1]], all.lines[s[2]]}
}
