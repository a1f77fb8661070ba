package hockey

import (
	"fmt"
	"slices"

	"github.com/contender/contender/internal/matrixgame"
)

// The exact coach solves a game by double oracle: McMahan, Gordon and Blum,
// "Planning in the presence of cost functions controlled by an adversary" (2003).
//
// Home's moves are its splits. Away's are gambits: a first line, and a mix of
// the ways to split the other ten players. A split meets a gambit with its best
// answer. The coach solves the game among a few of each, adds both sides' best
// replies out of all there are, and stops when neither gains.

// exactGap is the most, in goals, by which best replies to the solution may differ.
const exactGap = 1e-8

// A solver finds the equilibrium of one game. Its payoffs are home's net goals
// plus teamSize, as the table counts them.
type solver struct {
	rounds     [][]uint8 // by away's line, then home's
	home, away *bench
	openings   [][]split // away's splits, by first line
	candidates []*candidate
	gambits    []*gambit
	tried      []int // the first lines of the gambits so far
	next       int   // the first line at which the search of all goes on
	program    matrixgame.Program
	scratch    answerScratch
}

// A candidate is one of home's splits, with its chance in the present mix.
type candidate struct {
	split  int
	chance float64
	// rounds holds the payoffs of its three lines against each of away's, a
	// byte apiece and then repeated, so that a shift turns them round.
	rounds []uint64
}

// A gambit is one of away's moves, with its chance in the present mix.
type gambit struct {
	splits  []split
	shares  []float64
	chance  float64
	payoffs []float64 // against each of home's splits
}

func newSolver(rules *Rules, home, away team) *solver {
	s := &solver{home: newBench(home), away: newBench(away)}
	s.rounds = rules.lookUpAll(s.home.lines, s.away.lines)
	s.openings = s.away.byFirstLine()
	return s
}

// solve leaves an equilibrium in the chances of the candidates and gambits.
func (s *solver) solve() error {
	s.addCandidate(0)
	s.addGambit(s.openings[0][:1], []float64{1})
	for range 10000 {
		value, err := s.solveRestricted()
		if err != nil {
			return err
		}
		mix := s.mix()
		homeGains := s.improveHome(value + exactGap/2)
		awayGains, err := s.improveAway(mix, value-exactGap/2, !homeGains)
		if err != nil || !homeGains && !awayGains {
			return err
		}
	}
	return fmt.Errorf("the exact coach did not converge")
}

// solveRestricted solves the game among the candidates and gambits so far.
func (s *solver) solveRestricted() (float64, error) {
	payoff := make([][]float64, len(s.candidates))
	cells := make([]float64, 0, len(s.candidates)*len(s.gambits))
	for i, c := range s.candidates {
		for _, g := range s.gambits {
			cells = append(cells, g.payoffs[c.split])
		}
		payoff[i] = cells[i*len(s.gambits):]
	}
	solution, err := s.program.Solve(payoff)
	if err != nil {
		return 0, err
	}
	for i, c := range s.candidates {
		c.chance = solution.Row[i]
	}
	for j, g := range s.gambits {
		g.chance = solution.Column[j]
	}
	return solution.Value, nil
}

// mix returns the candidates that have a chance.
func (s *solver) mix() []*candidate {
	return slices.DeleteFunc(slices.Clone(s.candidates), func(c *candidate) bool { return c.chance == 0 })
}

// improveHome adds home's best reply to the gambits, if it earns more than ceiling.
func (s *solver) improveHome(ceiling float64) bool {
	earned := make([]float64, len(s.home.splits))
	for _, g := range s.gambits {
		if g.chance > 0 {
			for i, payoff := range g.payoffs {
				earned[i] += float64(g.chance * payoff)
			}
		}
	}
	best := -1
	for i, e := range earned {
		if e > ceiling {
			best, ceiling = i, e
		}
	}
	if best >= 0 {
		s.addCandidate(best)
	}
	return best >= 0
}

// improveAway adds gambits that hold home's mix below floor, if there are any.
func (s *solver) improveAway(mix []*candidate, floor float64, thorough bool) (bool, error) {
	var worst int
	var shares []float64
	try := func(first int) error {
		reply, err := s.answer(mix, first, floor)
		if err == nil && reply.value < floor {
			worst, floor, shares = first, reply.value, slices.Clone(reply.shares)
		}
		return err
	}
	for _, first := range s.tried {
		if err := try(first); err != nil {
			return false, err
		}
	}
	for n := range s.openings {
		if n >= 30 && (shares != nil || !thorough) {
			break
		}
		s.next = (s.next + 7919) % len(s.openings)
		if err := try(s.next); err != nil {
			return false, err
		}
	}
	if shares != nil {
		s.addGambit(s.openings[worst], shares)
	}
	return shares != nil, nil
}

func (s *solver) addCandidate(split int) {
	s.candidates = append(s.candidates, &candidate{split: split, rounds: s.spreads(s.home.splits[split])})
}

// spreads returns the spread of home's lines against each of away's.
func (s *solver) spreads(home split) []uint64 {
	spreads := make([]uint64, len(s.rounds))
	for i, row := range s.rounds {
		spreads[i] = spread(row, home)
	}
	return spreads
}

// spread returns the payoffs of three lines in a row of the table, a byte apiece and then repeated.
func spread(row []uint8, lines split) uint64 {
	three := uint64(row[lines[0]]) | uint64(row[lines[1]])<<8 | uint64(row[lines[2]])<<16
	return three | three<<24
}

// finish takes the spreads of one split of home's against away's lines, in the
// order sent, and returns the game's payoff for each answer, in the low three bytes.
func finish(first, second, third uint64) uint64 {
	return first + greater(second>>8+third>>16, second>>16+third>>8)
}

func (s *solver) addGambit(splits []split, shares []float64) {
	g := &gambit{payoffs: make([]float64, len(s.home.splits))}
	var rows [][lineCount][]uint8
	for i, share := range shares {
		if share > 1e-12 {
			g.splits, g.shares = append(g.splits, splits[i]), append(g.shares, share)
			lines := splits[i]
			rows = append(rows, [lineCount][]uint8{s.rounds[lines[0]], s.rounds[lines[1]], s.rounds[lines[2]]})
		}
	}
	for i, lines := range s.home.splits {
		first := spread(rows[0][0], lines)
		var a, b, c float64
		for k, share := range g.shares {
			payoffs := finish(first, spread(rows[k][1], lines), spread(rows[k][2], lines))
			a += float64(share * float64(uint8(payoffs)))
			b += float64(share * float64(uint8(payoffs>>8)))
			c += float64(share * float64(uint8(payoffs>>16)))
		}
		g.payoffs[i] = max(a, b, c)
	}
	s.gambits = append(s.gambits, g)
	if first := int(splits[0][0]); !slices.Contains(s.tried, first) {
		s.tried = append(s.tried, first)
	}
}

// plan solves the game and returns the solution.
func (s *solver) plan() (plan, error) {
	if err := s.solve(); err != nil {
		return plan{}, err
	}
	var p plan
	mix := s.mix()
	for _, c := range mix {
		p.home = append(p.home, choice{s.home.lineup(s.home.splits[c.split]), c.chance})
	}
	for _, first := range s.tried {
		away := s.choices(first)
		if len(away) == 0 {
			continue
		}
		answers, err := s.answers(mix, first)
		if err != nil {
			return plan{}, err
		}
		p.openings = append(p.openings, opening{away, answers})
	}
	return p, nil
}

// choices returns the lineups in away's mix that start with a given line.
func (s *solver) choices(first int) []choice {
	var choices []choice
	for _, split := range s.openings[first] {
		chance := 0.0
		for _, g := range s.gambits {
			if k := slices.Index(g.splits, split); k >= 0 {
				chance += float64(g.chance * g.shares[k])
			}
		}
		if chance > 0 {
			choices = append(choices, choice{s.away.lineup(split), chance})
		}
	}
	return choices
}
