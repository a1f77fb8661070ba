// Package coach plays one game of hockey between two teams: how a round is
// scored, and the fast and exact coaches that choose both sides' lines.
package coach

import (
	"slices"
	"strconv"
)

// A team is split into three lines of five. The coaches are built on that
// shape, so it is not a parameter.
const (
	LineSize  = 5
	LineCount = 3
	TeamSize  = LineSize * LineCount
)

// TopSkill is the highest skill that rules may allow.
const TopSkill = 30

// Rules are those of the game's rules that a coach must know.
type Rules struct {
	MinSkill, MaxSkill int
	Margin             int // how much better a player must be to score
}

// A Team is its players' skills, strongest first.
type Team [TeamSize]uint8

// Sorted returns the team strongest first.
func (t Team) Sorted() Team {
	slices.Sort(t[:])
	slices.Reverse(t[:])
	return t
}

// A Line is five players' skills, strongest first unless it has been arranged.
type Line [LineSize]uint8

func (l Line) String() string { return Spell(l[:], " ") }

// Spell writes skills with a separator between them.
func Spell(skills []uint8, separator string) string {
	spelled := make([]byte, 0, 3*len(skills))
	for i, skill := range skills {
		if i > 0 {
			spelled = append(spelled, separator...)
		}
		spelled = strconv.AppendUint(spelled, uint64(skill), 10)
	}
	return string(spelled)
}

// A Lineup is a team split into lines. Away's are in the order it sends them.
type Lineup [LineCount]Line

// A Score is the goals of a round or of a game.
type Score struct{ Home, Away int }

// Net returns home's goals less away's.
func (s Score) Net() int { return s.Home - s.Away }

func (s Score) plus(t Score) Score { return Score{s.Home + t.Home, s.Away + t.Away} }

// better reports whether home prefers s to t: for its net goals, or failing
// that for the goals it scores.
func (s Score) better(t Score) bool {
	return s.Net() > t.Net() || s.Net() == t.Net() && s.Home > t.Home
}

// faceOff plays one position: a player scores who is better by the margin.
func (r *Rules) faceOff(home, away uint8) Score {
	switch lead := int(home) - int(away); {
	case lead >= r.Margin:
		return Score{Home: 1}
	case -lead >= r.Margin:
		return Score{Away: 1}
	}
	return Score{}
}

// Round plays two lines as they stand.
func (r *Rules) Round(home, away Line) Score {
	var goals Score
	for position := range home {
		goals = goals.plus(r.faceOff(home[position], away[position]))
	}
	return goals
}

// Arrange returns home's line in its best order against away's, by trying all 120.
func (r *Rules) Arrange(home, away Line) Line {
	best := home
	var try func(position int)
	try = func(position int) {
		if position == LineSize && r.Round(home, away).better(r.Round(best, away)) {
			best = home
		}
		for other := position; other < LineSize; other++ {
			home[position], home[other] = home[other], home[position]
			try(position + 1)
			home[position], home[other] = home[other], home[position]
		}
	}
	try(0)
	return best
}

// Rounds plays a game in which home answers away's first line with home[answer].
// It returns home's lines as they were sent and arranged, and the score.
//
// Away's second line gives its third away, so home then takes the better of its
// two ways to finish, and the order of those two lines makes no difference.
func (r *Rules) Rounds(home, away Lineup, answer int) (Lineup, Score) {
	send := func(order ...int) (sent Lineup, goals Score) {
		for round, i := range order {
			sent[round] = r.Arrange(home[i%LineCount], away[round])
			goals = goals.plus(r.Round(sent[round], away[round]))
		}
		return sent, goals
	}
	sent, goals := send(answer, answer+1, answer+2)
	if other, otherGoals := send(answer, answer+2, answer+1); otherGoals.better(goals) {
		return other, otherGoals
	}
	return sent, goals
}
