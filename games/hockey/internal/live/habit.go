package live

import (
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/teams"
)

// A Habit is a simple rule for answering at home, which looks only at the round in hand.
type Habit func(o Option) (liking int)

// An Option is a line that home might answer with.
type Option struct {
	coach.Score     // of the round
	Skill, Sent int // the totals of this line and of away's
}

// NewOption returns home's option of answering one line with another.
func NewOption(rules *coach.Rules, answer, sent coach.Line) Option {
	return Option{rules.LookUpRound(answer, sent), teams.Total(answer[:]), teams.Total(sent[:])}
}

// first makes one term of a liking outweigh any line's skill.
const first = 2 * coach.LineSize * coach.TopSkill

// Greedy takes the most net goals.
func Greedy(o Option) int { return o.Net() }

// Thrifty takes the most net goals, with the weakest line that gets them.
func Thrifty(o Option) int { return first*o.Net() - o.Skill }

// Scoring takes the most goals, whatever it concedes.
func Scoring(o Option) int { return first*o.Home + o.Net() }

// JustWinning sends the weakest line that wins the round, or else the weakest.
func JustWinning(o Option) int { return first*min(max(o.Net(), 0), 1) - o.Skill }

// Habits are the common ways to answer.
var Habits = []Habit{
	Greedy, Thrifty, Scoring, JustWinning,
	func(o Option) int { return first*o.Net() + o.Skill },              // greedy, with the strongest line
	func(o Option) int { return first*max(o.Net(), 0) - o.Skill },      // greedy, but gives up a round that it cannot win
	func(o Option) int { return o.Net() - first*o.Away },               // concedes least
	func(o Option) int { return o.Skill },                              // the strongest line first
	func(o Option) int { return -o.Skill },                             // the weakest line first
	func(o Option) int { return -max(o.Skill-o.Sent, o.Sent-o.Skill) }, // like for like
}
