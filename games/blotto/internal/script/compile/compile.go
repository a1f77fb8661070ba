// Package compile turns a script's function into a graph of arithmetic.
//
// It runs the function once, on entries whose numbers are unknown. Loops are
// unrolled, calls are inlined, and both sides of an if are run and then merged.
// Where a path meets an error, or anything that has no translation, the compiler
// gives that path up, and the graph tells its caller to ask the interpreter. So
// giving up is always safe, and no error needs a second wording.
package compile

import (
	"math"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/contender/contender/games/blotto/internal/script/sandbox"
	"github.com/contender/contender/games/blotto/internal/script/vector"
)

type node = *vector.Node

const (
	// stepsPerWork is more steps than the interpreter takes for one unit of the
	// compiler's work. So no compiled path would have run out of steps.
	stepsPerWork = 12
	// maxNodes trades the largest script that compiles against the wait for one that does not.
	maxNodes = 200_000
	// maxCalls bounds calls within calls, well under the interpreter's limit.
	maxCalls = 200
	// maxExits is how many rounds of a loop may end in an exit that depends on
	// the entries. Every match pays for them all, and one that needs more is interpreted.
	maxExits = 128
)

// Unsettled is a graph's result where only the interpreter can say.
var Unsettled = math.Inf(1)

// A Result is one call of a function.
type Result struct {
	// Value is the points, or 1 for a legal entry and 0 for another, or else [Unsettled].
	Value node
	// Gaps says where it is Unsettled, in the order that the script meets them.
	Gaps []Gap
}

// A Gap is a path that was given up.
type Gap struct {
	When node
	Line int
}

// A Script is what the functions of one script share.
type Script struct {
	globals starlark.StringDict
	// functions has each def and lambda, by line and column.
	functions map[[2]int32]*resolve.Function
}

// NewScript takes a file, and the names that running it left.
func NewScript(file *sandbox.File, globals starlark.StringDict) *Script {
	s := &Script{globals, map[[2]int32]*resolve.Function{}}
	for _, fn := range file.Functions() {
		s.functions[[2]int32{fn.Pos.Line, fn.Pos.Col}] = fn
	}
	return s
}

// Points compiles a call of points.
func (s *Script) Points(g *vector.Graph, fn *starlark.Function, me, them []node) Result {
	return s.compile(g, fn, [][]node{me, them}, func(c *compiler, result atom) value {
		x, ok := result.(number)
		if !ok {
			return c.giveUp()
		}
		return c.float(c.PlainZero(c.finite(x.n)))
	})
}

// Legal compiles a call of legal.
func (s *Script) Legal(g *vector.Graph, fn *starlark.Function, me []node) Result {
	return s.compile(g, fn, [][]node{me}, func(c *compiler, result atom) value {
		if allowed, ok := result.(boolean); ok {
			return c.float(allowed.n)
		} else if isText(result) {
			return c.float(c.False)
		}
		return c.giveUp()
	})
}

// tooLong is the panic that ends a compilation at its limits.
type tooLong struct{}

func (s *Script) compile(g *vector.Graph, fn *starlark.Function, entries [][]node, convert func(*compiler, atom) value) (result Result) {
	c := &compiler{
		Graph: g, script: s, thread: sandbox.NewThread(), known: map[starlark.Value]*collection{},
		live: g.True, frame: &frame{}, line: fn.Position().Line, lastNode: g.Work + maxNodes,
	}
	defer func() {
		if r := recover(); r == (tooLong{}) {
			result = Result{g.Constant(Unsettled), []Gap{{g.True, int(c.line)}}}
		} else if r != nil {
			panic(r)
		}
	}()
	var args []value
	for _, entry := range entries {
		var items []item
		for _, x := range entry {
			items = append(items, item{when: g.True, value: c.only(number{x, g.Not(g.Equal(x, g.Floor(x)))})})
		}
		args = append(args, c.collect(list, items))
	}
	returned := c.each(c.call(opaque{fn}, arguments{positional: args}), func(a atom) value { return convert(c, a) })
	unsettled := g.False
	for _, gap := range c.gaps {
		unsettled = g.Or(unsettled, gap.When)
	}
	if returned == nil {
		return Result{g.Constant(Unsettled), c.gaps}
	}
	return Result{g.Select(unsettled, g.Constant(Unsettled), returned[0].atom.(number).n), c.gaps}
}

// A compiler follows one call of points or legal.
type compiler struct {
	*vector.Graph
	script *Script
	// thread runs whatever has only known operands.
	thread *starlark.Thread
	// known has the collection that each of the interpreter's lists, dicts and sets stands for.
	known map[starlark.Value]*collection

	// live holds for the entries that reach this point. It may also hold for some that were given up.
	live  node
	frame *frame
	// heap has the items of each collection that can change, or nil if this path did not make it.
	heap [][]item

	gaps                        []Gap
	line                        int32
	work, lastNode, calls, made int
}

// A frame is one call of one of the script's functions.
type frame struct {
	*closure
	// variables has the function's locals, and then its result.
	variables []value
	// exits counts the returns, and the breaks and continues of unfinished loops.
	exits                      int
	returns, breaks, continues []path
}

// A path is the state in which some entries reach a point.
type path struct {
	live      node
	variables []value
	heap      [][]item
}

func (c *compiler) spend(work int) {
	if c.work += work; stepsPerWork*c.work+int(c.thread.Steps) > sandbox.MaxSteps || c.Work > c.lastNode {
		panic(tooLong{})
	}
}

func (c *compiler) dead() bool { return c.live == c.False }

// giveUp leaves the entries that reach this point to the interpreter.
func (c *compiler) giveUp() value {
	c.giveUpIf(c.True)
	return nil
}

func (c *compiler) giveUpIf(when node) {
	if gap := c.And(c.live, when); gap != c.False {
		c.gaps = append(c.gaps, Gap{gap, int(c.line)})
	}
	if when == c.True {
		c.live = c.False
	}
}

// at notes the line that is being compiled.
func (c *compiler) at(position syntax.Position) { c.line = position.Line }

func (c *compiler) save() path {
	c.spend((len(c.frame.variables) + len(c.heap)) / 64)
	return path{c.live, slices.Clone(c.frame.variables), slices.Clone(c.heap)}
}

func (c *compiler) restore(p path) { c.live, c.frame.variables, c.heap = p.live, p.variables, p.heap }

// join merges another path into this one. when holds on that one, and not on this.
func (c *compiler) join(when node, other path) {
	if other.live == c.False {
		return
	} else if c.dead() {
		c.restore(other)
		return
	}
	c.live = c.Or(other.live, c.live)
	for i, v := range other.variables {
		c.frame.variables[i] = c.merge(when, v, c.frame.variables[i])
	}
	for i, items := range other.heap {
		if items != nil && (i >= len(c.heap) || c.heap[i] == nil) {
			c.store(i, items)
		} else if items != nil {
			c.store(i, c.mergeItems(when, items, c.heap[i]))
		}
	}
}

// rejoin merges the paths that left by a return, break or continue.
func (c *compiler) rejoin(paths []path) {
	for _, p := range slices.Backward(paths) {
		c.join(p.live, p)
	}
}

// choose runs yes where a truth holds and no elsewhere, and merges their effects and results.
func (c *compiler) choose(when node, yes, no func() value) value {
	before, exits := c.live, c.frame.exits
	onYes, onNo := c.And(before, when), c.And(before, c.Not(when))
	switch {
	case c.dead():
		return nil
	case onYes == c.False:
		return no()
	case onNo == c.False:
		return yes()
	}
	run := func(live node, side func() value) value {
		c.live = live
		if result := side(); !c.dead() {
			return result
		}
		return nil
	}
	start := c.save()
	a := run(onYes, yes)
	first := path{c.live, c.frame.variables, c.heap}
	c.restore(start)
	b := run(onNo, no)
	if c.join(when, first); !c.dead() && c.frame.exits == exits {
		c.live = before
	}
	return c.merge(when, a, b)
}

// where runs do only where a truth holds.
func (c *compiler) where(when node, do func()) {
	c.choose(when, func() value { do(); return nil }, func() value { return nil })
}
