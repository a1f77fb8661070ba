package coach

import (
	"errors"
	"slices"
	"sync"

	"github.com/contender/contender/internal/matrixgame"
	"github.com/contender/contender/internal/reuse"
)

// A solver finds the equilibrium of one game by double oracle: McMahan, Gordon
// and Blum, "Planning in the presence of cost functions controlled by an
// adversary" (2003).
//
// A move of home's is a split, which meets each of away's moves
// with its best answer. The solver solves the game among a few of each, adds
// better replies out of all there are, and stops when neither side has one.
// Payoffs are home's net goals plus TeamSize.
type solver struct {
	home, away lineups
	rounds     roundTable
	openings   [][]split // away's splits, by first line

	homeMoves  []homeMove
	awayMoves  []*awayMove
	restricted *matrixgame.Growing // homeMoves against awayMoves
	room       int                 // the most awayMoves before the next pruning

	mix        []split // of the homeMoves that have a chance
	chances    []float64
	firstLines []int // in the order to search them
	answerer   answerer

	terms     []term    // away's mix
	awayEarns []float64 // home's payoff against that, negated, for each of its splits

	spare []*awayMove // no longer in use, for their memory
}

// Solvers are reused, since allocating a game's tables would take a good part of its time.
var spareSolvers = sync.Pool{New: func() any { return new(solver) }}

// A homeMove is one of home's splits, with its chance in the present mix.
type homeMove struct {
	split int
	use
}

const (
	// leastGain is what a reply must gain, in goals, to count as better.
	leastGain = 1e-7
	// awayMovesPerPruning is the number of awayMoves added between prunings.
	awayMovesPerPruning = 100
	// mostSteps is far more than any game needs.
	mostSteps = 20_000
)

// start sets the solver to the beginning of a game.
func (s *solver) start(rules *Rules, home, away Team) {
	s.home.setTeam(home)
	s.home.listSplits()
	s.away.setTeam(away)
	s.rounds.fill(rules, s.home.lines, s.away.lines)
	s.openings, s.firstLines = reuse.Unset(s.openings, len(s.away.lines)), s.firstLines[:0]
	// Neighbouring lines are alike, so a long stride gives a varied start.
	const stride = 7919 // a prime above any count of lines
	for i := range s.openings {
		s.openings[i] = s.away.appendOpening(s.openings[i][:0], i)
		s.firstLines = append(s.firstLines, i*stride%len(s.openings))
	}
	s.homeMoves, s.spare = append(s.homeMoves[:0], homeMove{}), append(s.spare, s.awayMoves...)
	s.awayMoves = append(s.awayMoves[:0], s.newAwayMove(s.openings[0][:1], []float64{1}))
	s.restate()
}

// solve leaves an equilibrium in the mix and in the chances of the awayMoves.
func (s *solver) solve() error {
	for step := range mostSteps {
		if len(s.awayMoves) > s.room {
			s.prune(step)
		}
		solution, err := s.restricted.Solve()
		if err != nil {
			return err
		}
		for i := range s.homeMoves {
			s.homeMoves[i].weigh(solution.Row[i])
		}
		for j, g := range s.awayMoves {
			g.weigh(solution.Column[j])
		}
		homeGains := s.improveHome(solution.Value + leastGain)
		awayGains, err := s.improveAway(solution.Value-leastGain, !homeGains)
		if err != nil || !homeGains && !awayGains {
			return err
		}
	}
	return errors.New("the double oracle did not converge")
}

// A use is a move's chance in the present mix, and how lately it had one.
type use struct {
	chance float64
	idle   int // steps
}

func (u *use) weigh(chance float64) {
	if u.chance, u.idle = chance, u.idle+1; chance > 0 {
		u.idle = 0
	}
}

// prune drops moves that have long been idle, which only slow the restricted
// game down. Patience grows with the steps, so that the solver cannot cycle.
func (s *solver) prune(step int) {
	patience := 4 + step/50
	s.homeMoves = slices.DeleteFunc(s.homeMoves, func(c homeMove) bool { return c.idle > 2*patience })
	kept := s.awayMoves[:0]
	for _, g := range s.awayMoves {
		if g.idle > patience {
			s.spare = append(s.spare, g)
		} else {
			kept = append(kept, g)
		}
	}
	s.awayMoves = kept
	s.restate()
}

// restate starts the restricted game afresh.
func (s *solver) restate() {
	payoff := make([][]float64, len(s.homeMoves))
	for i, c := range s.homeMoves {
		payoff[i] = s.row(c.split)
	}
	s.restricted = matrixgame.NewGrowing(payoff, 0, 2*TeamSize)
	s.room = len(s.awayMoves) + awayMovesPerPruning
}

// setMix notes home's present mix, and gives it to the answerer.
func (s *solver) setMix() {
	s.mix, s.chances = s.mix[:0], s.chances[:0]
	for _, c := range s.homeMoves {
		if c.chance > 0 {
			s.mix, s.chances = append(s.mix, s.home.splits[c.split]), append(s.chances, c.chance)
		}
	}
	s.answerer.setMix(s.rounds.rows, s.mix, s.chances)
}

func (s *solver) newAwayMove(splits []split, shares []float64) (g *awayMove) {
	if n := len(s.spare); n > 0 {
		g, s.spare = s.spare[n-1], s.spare[:n-1]
	} else {
		g = new(awayMove)
	}
	g.set(s.rounds.rows, splits, shares)
	return g
}

// payoff returns what one of home's splits earns against an awayMove.
func (s *solver) payoff(split int, g *awayMove) float64 {
	if len(g.payoffs) > 0 {
		return g.payoffs[split]
	}
	return payoff(g.records, len(s.home.lines), s.home.splits[split])
}

// row returns the payoffs of one of home's splits against the awayMoves.
func (s *solver) row(split int) []float64 {
	payoffs := make([]float64, len(s.awayMoves))
	for j, g := range s.awayMoves {
		payoffs[j] = s.payoff(split, g)
	}
	return payoffs
}

func (s *solver) addHomeMove(split int) {
	s.restricted.AddRow(s.row(split))
	s.homeMoves = append(s.homeMoves, homeMove{split: split})
}

func (s *solver) addAwayMove(splits []split, shares []float64) {
	g, payoffs := s.newAwayMove(splits, shares), make([]float64, len(s.homeMoves))
	for i, c := range s.homeMoves {
		payoffs[i] = s.payoff(c.split, g)
	}
	s.restricted.AddColumn(payoffs)
	s.awayMoves = append(s.awayMoves, g)
}

// plan solves a game and returns the solution.
func (s *solver) plan(rules *Rules, home, away Team) (Plan, error) {
	s.start(rules, home, away)
	if err := s.solve(); err != nil {
		return Plan{}, err
	}
	var p Plan
	for i, split := range s.mix {
		p.Home = append(p.Home, Choice{s.home.lineup(split), s.chances[i]})
	}
	chances, opens := map[split]float64{}, make([]bool, len(s.openings))
	for _, g := range s.awayMoves {
		if g.chance > 0 {
			opens[g.splits[0][0]] = true
		}
		for k, split := range g.splits {
			chances[split] += float64(g.chance * g.shares[k])
		}
	}
	for first, splits := range s.openings {
		if !opens[first] {
			continue
		}
		var away []Choice
		for _, split := range splits {
			if chance := chances[split]; chance > 0 {
				away = append(away, Choice{s.away.lineup(split), chance})
			}
		}
		if len(away) > 0 {
			answers, err := s.answerer.answers(splits)
			if err != nil {
				return Plan{}, err
			}
			p.Openings = append(p.Openings, Opening{away, answers})
		}
	}
	return p, nil
}
