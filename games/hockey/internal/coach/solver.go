package coach

import (
	"errors"
	"slices"
	"sync"

	"github.com/contender/contender/internal/matrixgame"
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
	home, away *lineups
	rounds     [][]uint8 // payoffs by away's line, then home's
	openings   [][]split // away's splits, by first line

	homeMoves  []*homeMove
	awayMoves  []*awayMove
	restricted *matrixgame.Growing // homeMoves against awayMoves
	room       int                 // the most awayMoves before the next pruning

	firstLines []int // in the order to search them
	answerer   answerer
	earned     []float64 // by each of home's splits
}

// An awayMove is a first line of away's and a mix of ways to split the other ten
// players, with its chance in the present mix.
type awayMove struct {
	splits []split
	shares []float64
	use
	records [][2]int64 // see newAwayMove
	payoffs []float64  // against each of home's splits; empty until it has had a chance
}

const (
	// leastGain is what a reply must gain, in goals, to count as better.
	leastGain = 1e-7
	// awayMovesPerPruning is the number of awayMoves added between prunings.
	awayMovesPerPruning = 100
	// mostSteps is far more than any game needs.
	mostSteps = 20_000
)

func newSolver(rules *Rules, home, away Team) *solver {
	s := &solver{home: newLineups(home), away: newLineups(away)}
	s.rounds = rules.LookUpAll(s.home.lines, s.away.lines)
	s.openings = s.away.byFirstLine()
	// Neighbouring lines are alike, so a long stride gives a varied start.
	const stride = 7919 // a prime above any count of lines
	for i := range s.openings {
		s.firstLines = append(s.firstLines, i*stride%len(s.openings))
	}
	s.homeMoves = []*homeMove{s.newHomeMove(0)}
	s.awayMoves = []*awayMove{s.newAwayMove(s.openings[0][:1], []float64{1})}
	s.restate()
	return s
}

// solve leaves an equilibrium in the chances of the homeMoves and awayMoves.
func (s *solver) solve() error {
	for step := range mostSteps {
		if len(s.awayMoves) > s.room {
			s.prune(step)
		}
		solution, err := s.restricted.Solve()
		if err != nil {
			return err
		}
		for i, c := range s.homeMoves {
			c.set(solution.Row[i])
		}
		for j, g := range s.awayMoves {
			g.set(solution.Column[j])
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

func (u *use) set(chance float64) {
	if u.chance, u.idle = chance, u.idle+1; chance > 0 {
		u.idle = 0
	}
}

// prune drops moves that have long been idle, which only slow the restricted
// game down. Patience grows with the steps, so that the solver cannot cycle.
func (s *solver) prune(step int) {
	patience := 4 + step/50
	s.drop(2*patience, patience)
	s.restate()
}

// drop hands back the moves that have been idle for more than so many steps.
func (s *solver) drop(homeIdle, awayIdle int) {
	s.homeMoves = handBack(s.homeMoves, &spareHomeMoves, func(c *homeMove) bool { return c.idle > homeIdle })
	s.awayMoves = handBack(s.awayMoves, &spareAwayMoves, func(g *awayMove) bool { return g.idle > awayIdle })
}

func handBack[M any](moves []*M, spare *sync.Pool, unwanted func(*M) bool) []*M {
	kept := moves[:0]
	for _, move := range moves {
		if unwanted(move) {
			spare.Put(move)
		} else {
			kept = append(kept, move)
		}
	}
	return kept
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

// mix returns the homeMoves that have a chance.
func (s *solver) mix() []*homeMove {
	return slices.DeleteFunc(slices.Clone(s.homeMoves), func(c *homeMove) bool { return c.chance == 0 })
}

func (s *solver) newHomeMove(split int) *homeMove {
	c := spareHomeMoves.Get().(*homeMove)
	*c = homeMove{split: split, spreads: reused(c.spreads, len(s.rounds)), options: resized(c.options, len(s.rounds)), payoffs: c.payoffs[:0]}
	for i, rounds := range s.rounds {
		c.spreads[i] = spread(rounds, s.home.splits[split])
	}
	return c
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
	s.homeMoves = append(s.homeMoves, s.newHomeMove(split))
}

func (s *solver) addAwayMove(g *awayMove) {
	payoffs := make([]float64, len(s.homeMoves))
	for i, c := range s.homeMoves {
		payoffs[i] = s.payoff(c.split, g)
	}
	s.restricted.AddColumn(payoffs)
	s.awayMoves = append(s.awayMoves, g)
}

// plan solves the game and returns the solution. The solver is then spent.
func (s *solver) plan() (Plan, error) {
	defer s.drop(-1, -1)
	if err := s.solve(); err != nil {
		return Plan{}, err
	}
	var p Plan
	mix := s.mix()
	for _, c := range mix {
		p.Home = append(p.Home, Choice{s.home.lineup(s.home.splits[c.split]), c.chance})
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
			answers, err := s.answerer.answers(mix, splits)
			if err != nil {
				return Plan{}, err
			}
			p.Openings = append(p.Openings, Opening{away, answers})
		}
	}
	return p, nil
}
