package script

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/script/compile"
	"github.com/contender/contender/games/blotto/internal/script/sandbox"
	"github.com/contender/contender/games/blotto/internal/script/vector"
)

// What the interpreter costs, in nanoseconds, as BenchmarkPoints measures it.
const (
	interpreterCall = 300
	interpreterStep = 16
)

// A fastPath is one of the script's functions, compiled.
type fastPath struct {
	// one makes one call. It is nil if it would settle too few to be worth trying.
	one *vector.Program
	// gaps says whether it leaves any entries to the interpreter.
	gaps bool
	// nanoseconds is the cost of a call, or for points of a match, the interpreter's share included.
	nanoseconds float64
	// slowLine is the line that sends calls to the interpreter, if they take most of the time.
	slowLine int
}

func (p *Program) compile(script *compile.Script) {
	towns := p.shape.Towns
	g := vector.NewGraph()
	inputs := make([]*vector.Node, 2*towns)
	for i := range inputs {
		inputs[i] = g.Input(i, float64(p.shape.Soldiers), !p.shape.Fractions)
	}
	me, them := inputs[:towns], inputs[towns:]
	if p.legal != nil {
		result := script.Legal(g, p.legal, me)
		p.fastLegal.one = vector.NewProgram(towns, result.Value)
		_, p.fastLegal.nanoseconds = p.fastLegal.one.Nanoseconds()
		p.weighGaps(&p.fastLegal, p.legal, result.Gaps, 1)
	}
	if p.points == nil {
		return
	}
	mine := script.Points(g, p.points, me, them)
	p.fastPoints.one = vector.NewProgram(2*towns, mine.Value)
	if p.tabulated = vector.CanTabulate(towns, mine.Value); p.tabulated {
		p.match = sync.OnceValue(func() *vector.Program { return vector.Tabulate(towns, mine.Value) })
		p.fastPoints.nanoseconds = fieldNanoseconds(towns) + vector.TableNanoseconds(towns)
	} else {
		// In one graph the two sides share their work.
		theirs := script.Points(g, p.points, them, me)
		p.fastPoints.gaps = len(theirs.Gaps) > 0
		both := vector.NewProgram(2*towns, mine.Value, theirs.Value)
		p.match = func() *vector.Program { return both }
		lane, _ := both.Nanoseconds()
		p.fastPoints.nanoseconds = fieldNanoseconds(towns) + lane
	}
	p.weighGaps(&p.fastPoints, p.points, mine.Gaps, 2)
}

// fieldNanoseconds is the cost of loading one opponent, and of adding up its match.
func fieldNanoseconds(towns int) float64 { return float64(200+15*towns) / 100 }

// weighGaps adds the interpreter's share to the cost of a function of so many
// entries, which is called once for each. It tries fixed random entries, and
// leaves out those that end in an error, since nothing runs on after one.
func (p *Program) weighGaps(f *fastPath, fn *starlark.Function, gaps []compile.Gap, entries int) {
	if len(gaps) == 0 {
		return
	}
	f.gaps = true
	var whens []*vector.Node
	for _, gap := range gaps {
		whens = append(whens, gap.When)
	}
	finder := vector.NewProgram(entries*p.shape.Towns, whens...)
	r := finder.Borrow()
	var samples [vector.Lanes][]starlark.Value
	rng := games.Seed(0).Rand()
	for lane := range samples {
		for side := range entries {
			entry := p.shape.random(&rng)
			samples[lane] = append(samples[lane], entry.list())
			for town := range p.shape.Towns {
				r.Blocks[side*p.shape.Towns+town][lane] = entry.at(town)
			}
		}
	}
	finder.Run(r)
	var settled, interpreted, failed, steps, spent, line int
	for lane := 0; lane < len(samples) && spent < sandbox.MaxSteps/10; lane++ {
		first := 0
		for first < len(gaps) && finder.Output(r, first)[lane] == 0 {
			first++
		}
		if first == len(gaps) {
			settled++
			continue
		}
		_, taken, err := p.file.Call(fn, samples[lane]...)
		if spent += taken; err == nil {
			interpreted, steps, line = interpreted+1, steps+taken, cmp.Or(line, gaps[first].Line)
		} else {
			failed++
		}
	}
	if settled+interpreted == 0 { // Perhaps only legal entries work, so the failures are all there is to go by.
		interpreted, steps = failed, spent
	}
	if interpreted == 0 {
		return
	}
	slow := float64(entries*(interpreterCall*interpreted+interpreterStep*steps)) / float64(settled+interpreted)
	if slow > f.nanoseconds {
		f.slowLine = line
	}
	if f.nanoseconds += slow; settled == 0 {
		f.one, f.nanoseconds = nil, slow
	}
}

// random returns an entry that sends every soldier.
func (s Shape) random(rng *games.Rand) Entry {
	cuts := make([]int32, s.Towns)
	for i := range cuts {
		cuts[i] = int32(rng.IntN(s.Soldiers + 1))
	}
	cuts[0] = int32(s.Soldiers)
	slices.Sort(cuts)
	for i := len(cuts) - 1; i > 0; i-- {
		cuts[i] -= cuts[i-1]
	}
	return Entry{Whole: cuts}
}

// fits reports whether an entry is one that the compiled code was made for.
func (s Shape) fits(e Entry) bool {
	for town := range e.Whole {
		if x := e.at(town); x < 0 || x > float64(s.Soldiers) {
			return false
		}
	}
	return len(e.Whole) == s.Towns && (e.Exact == nil || s.Fractions)
}

// call returns the function's result, or [compile.Unsettled].
func (f *fastPath) call(shape Shape, entries ...Entry) float64 {
	if f.one == nil || slices.ContainsFunc(entries, func(e Entry) bool { return !shape.fits(e) }) {
		return compile.Unsettled
	}
	return f.one.One(func(inputs []float64) {
		for side, e := range entries {
			for town := range e.Whole {
				inputs[side*shape.Towns+town] = e.at(town)
			}
		}
	})
}

// MatchNanoseconds is the cost of both sides' points against one opponent of a
// [Field]. It is worked out from the script, and is the same on every machine.
func (p *Program) MatchNanoseconds() float64 { return p.fastPoints.nanoseconds }

// LegalNanoseconds is the cost of [Program.Legal], stated in the same way.
func (p *Program) LegalNanoseconds() float64 { return p.fastLegal.nanoseconds }

// Note says which line makes the script run in the interpreter. It is "" if none does.
func (p *Program) Note() string {
	name, line := "points", p.fastPoints.slowLine
	if line == 0 {
		name, line = "legal", p.fastLegal.slowLine
	}
	if line == 0 {
		return ""
	}
	return fmt.Sprint(p.file.Errorf(line, "this line cannot be compiled, so %s runs in the interpreter, which is far slower; docs/rules/scripts.md says what is fast", name))
}
