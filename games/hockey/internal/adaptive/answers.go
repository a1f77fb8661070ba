package adaptive

import (
	"cmp"
	"math"
	"slices"

	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
)

// An answerModel forecasts how the opponent answers at home. It keeps weights for
// the first answer and for the second, over live.Habits and then these three.
type answerModel struct {
	rules *coach.Rules
	trust [2]weights
}

const (
	inOrder    = iota // as its template has them
	atRandom          // any line
	farSighted        // as if it knew all our lines, which stands for any sound coach
	otherHabits
)

func newAnswerModel(rules *coach.Rules) *answerModel {
	n := len(live.Habits) + otherHabits
	return &answerModel{rules, [2]weights{evenWeights(n), evenWeights(n)}}
}

// chances hold a number for each of home's lines.
type chances = [coach.LineCount]float64

// best shares a chance of 1 among the lines that are liked most. One that has played is left out, unless played is -1.
func best(likings [coach.LineCount]int, played int) (c chances) {
	if played >= 0 {
		likings[played] = math.MinInt
	}
	most, count := max(likings[0], likings[1], likings[2]), 0.0
	for i, liking := range likings {
		if liking == most {
			c[i] = 1
			count++
		}
	}
	return chances{c[0] / count, c[1] / count, c[2] / count}
}

type options [coach.LineCount]live.Option

func (m *answerModel) options(home coach.Lineup, sent coach.Line) (o options) {
	for i, answer := range home {
		o[i] = live.NewOption(m.rules, answer, sent)
	}
	return o
}

// likings returns what a habit other than farSighted makes of some options.
func (o *options) likings(habit int) (likings [coach.LineCount]int) {
	for i := range o {
		if habit < len(live.Habits) {
			likings[i] = live.Habits[habit](o[i])
		} else if habit == len(live.Habits)+inOrder {
			likings[i] = -i
		}
	}
	return likings
}

// learn scores each habit on a finished game. Known is the opponent's lineup in the order of its template, if that is known.
func (m *answerModel) learn(g *live.Game, known coach.Lineup) {
	const slip = 0.1 // the chance given to an answer that breaks a habit
	home := coach.Lineup(g.Theirs)
	var rounds [coach.LineCount]options
	for round, sent := range g.Ours {
		rounds[round] = m.options(home, sent)
	}
	for round, trust := range m.trust {
		totals := [coach.LineCount]int{math.MinInt, math.MinInt, math.MinInt}
		for _, o := range orders[:len(orders)-4*round] {
			totals[o[round]] = max(totals[o[round]], rounds[0][o[0]].Net()+rounds[1][o[1]].Net()+rounds[2][o[2]].Net())
		}
		trust.update(func(habit int) float64 {
			likings := rounds[round].likings(habit)
			switch habit - len(live.Habits) {
			case farSighted:
				likings = totals
			case inOrder:
				for i, line := range home {
					likings[i] = -slices.Index(known[:], line)
				}
			}
			fit := slip
			for i, chance := range best(likings, round-1) {
				if home[i] == home[round] {
					fit += chance
				}
			}
			return fit
		})
	}
}

// A meeting is one of our lines against one lineup of the opponent's.
type meeting struct {
	nets  chances // home's net goals with each of its lines
	first chances // that each answers it as our first line, short of farSighted
	// second holds, by the line that has played, the chance that the line after that one answers it.
	second chances
}

func (m *answerModel) meet(home coach.Lineup, sent coach.Line) (e meeting) {
	o := m.options(home, sent)
	for i := range o {
		e.nets[i] = float64(o[i].Net())
	}
	for habit := range len(live.Habits) + farSighted {
		likings := o.likings(habit)
		for i, chance := range best(likings, -1) {
			e.first[i] += float64(m.trust[0][habit] * chance)
			order := cmp.Compare(likings[(i+1)%coach.LineCount], likings[(i+2)%coach.LineCount])
			e.second[i] += float64(m.trust[1][habit] * float64(order+1) / 2)
		}
	}
	return e
}

// rest returns home's expected net goals from our second and third lines, once one of its own has played.
func (m *answerModel) rest(second, third *meeting, played int) float64 {
	b, c := (played+1)%coach.LineCount, (played+2)%coach.LineCount
	straight, swapped := second.nets[b]+third.nets[c], second.nets[c]+third.nets[b]
	sound, p := m.trust[1][len(live.Habits)+farSighted], second.second[played]
	return float64(p*straight) + float64((1-sound-p)*swapped) + float64(sound*max(straight, swapped))
}

// game returns home's expected net goals from our three lines.
func (m *answerModel) game(first, second, third *meeting) (net float64) {
	most := math.Inf(-1)
	for answer, chance := range first.first {
		total := first.nets[answer] + m.rest(second, third, answer)
		net, most = net+float64(chance*total), max(most, total)
	}
	return net + float64(m.trust[0][len(live.Habits)+farSighted]*most)
}

// mostSplits bounds the time that a team of many different skills takes. Past it, splits are tried at even steps.
const mostSplits = 1500

// bestAway returns the lines, in the order to send them, that do best against home's choices, and our expected net goals.
func (m *answerModel) bestAway(team coach.Team, expected []coach.Choice) (lineup coach.Lineup, net float64) {
	lines, splits := team.Splits()
	meetings := make([][]meeting, len(lines))
	net = math.Inf(-1)
	for i := 0; i < len(splits); i += 1 + len(splits)/mostSplits {
		s := splits[i]
		for _, l := range s {
			for _, home := range expected[len(meetings[l]):] {
				meetings[l] = append(meetings[l], m.meet(home.Lines, lines[l]))
			}
		}
		for _, o := range orders {
			first, second, third, total := s[o[0]], s[o[1]], s[o[2]], 0.0
			for k := range expected {
				total -= float64(expected[k].Chance * m.game(&meetings[first][k], &meetings[second][k], &meetings[third][k]))
			}
			if total > net {
				lineup, net = coach.Lineup{lines[first], lines[second], lines[third]}, total
			}
		}
	}
	return lineup, net
}

// bestSecond returns which of our two lines to send next, given the chances of home's lineups, whose first lines have played.
func (m *answerModel) bestSecond(left []coach.Line, expected []coach.Choice) int {
	gain := 0.0
	for _, home := range expected {
		a, b := m.meet(home.Lines, left[0]), m.meet(home.Lines, left[1])
		gain += float64(home.Chance * (m.rest(&a, &b, 0) - m.rest(&b, &a, 0)))
	}
	if gain > 0 {
		return 1
	}
	return 0
}
