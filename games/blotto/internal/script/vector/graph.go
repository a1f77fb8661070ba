// Package vector builds a graph of arithmetic without branches, and runs it on
// one set of inputs or on many at once.
//
// Every number is a float64, and a truth is 0 or 1. Both sides of a choice are
// computed, so a node may hold anything where its value is not chosen.
package vector

import "math"

// An op is what a node does. The generator of the kernel lists those up to opDigit in this order.
type op int32

const (
	opSelect op = iota // b if a, or else c
	opAdd
	opAddIf // a, plus c if b
	opLess
	opScale // (a + c) * b, rounded down
	opMin   // also "and"
	opMax   // also "or"
	opSub
	opEqual
	opNot
	opMul
	opDiv
	opFloor
	opSqrt
	opWild  // whether a is not within ±tame
	opDigit // 3a, plus 0, 1 or 2 as b is below, at or above c
	opLookup
	opCall
	opConstant
	opInput
)

const (
	// Exact bounds the whole numbers for which a float's sums, products and floored quotients are exact.
	Exact = 1 << 52
	// tame bounds a checked value. Being well under Exact, it spares what follows a check of its own.
	tame = 1 << 44
)

// A Node is a number that depends on the inputs.
type Node struct {
	// Lo and Hi bound the value.
	Lo, Hi float64
	// Wild says that the value may be inexact, infinite or undefined. It and
	// its bounds can be trusted only where [Graph.IsWild] is false.
	Wild bool

	identity
	id int
	// whole says that the value has no fraction; truth, that it is 0 or 1 even where it is not chosen.
	whole, truth bool
	table        []float64
	apply        func(x, y float64) float64
}

// An identity is equal for nodes that compute the same thing.
type identity struct {
	op      op
	a, b, c *Node
	bits    uint64 // a constant's, or an input's number
	name    string // a function's
}

// Constant returns the node's value, if it has only one.
func (n *Node) Constant() (float64, bool) { return n.Lo, n.op == opConstant }

func (n *Node) is(x float64) bool { return n.op == opConstant && n.Lo == x }

// A Graph makes nodes. It makes none twice, and none that it can tell is constant.
type Graph struct {
	True, False *Node
	// Work grows with the time and memory spent on the graph.
	Work  int
	nodes map[identity]*Node
}

// NewGraph returns an empty graph.
func NewGraph() *Graph {
	g := &Graph{nodes: map[identity]*Node{}}
	g.False, g.True = g.Constant(0), g.Constant(1)
	return g
}

func (g *Graph) add(n Node) *Node {
	if n.Lo == n.Hi && !n.Wild && n.op != opConstant {
		return g.Constant(n.Lo)
	}
	if old := g.nodes[n.identity]; old != nil {
		return old
	}
	made := n
	made.id = len(g.nodes)
	g.nodes[n.identity] = &made
	g.Work++
	return &made
}

// Constant returns a number.
func (g *Graph) Constant(x float64) *Node {
	x += 0 // turns -0 into 0
	return g.add(Node{identity: identity{op: opConstant, bits: math.Float64bits(x)}, Lo: x, Hi: x, whole: x == math.Floor(x) && math.Abs(x) <= Exact, truth: x == 0 || x == 1})
}

// Input returns the input with the given number, which lies from 0 to most.
func (g *Graph) Input(number int, most float64, whole bool) *Node {
	return g.add(Node{identity: identity{op: opInput, bits: uint64(number)}, Hi: most, whole: whole})
}

// arithmetic adds a node that is wild unless its bounds are within ±Exact.
// Rounding keeps order, so bounds worked out in floats hold.
func (g *Graph) arithmetic(n Node) *Node {
	if n.Wild = n.Wild || !(n.Lo >= -Exact && n.Hi <= Exact); n.Wild {
		if !(n.Lo >= -tame && n.Lo <= tame) {
			n.Lo = -tame
		}
		if !(n.Hi >= -tame && n.Hi <= tame) {
			n.Hi = tame
		}
	}
	return g.add(n)
}

func pair(op op, a, b *Node, lo, hi float64) Node {
	return Node{identity: identity{op: op, a: a, b: b}, Lo: lo, Hi: hi, whole: a.whole && b.whole}
}

// corners bounds an operation that is greatest and least at the ends of its operands' ranges.
func corners(op op, a, b *Node) Node {
	w, x, y, z := apply(op, a.Lo, b.Lo, 0), apply(op, a.Lo, b.Hi, 0), apply(op, a.Hi, b.Lo, 0), apply(op, a.Hi, b.Hi, 0)
	return pair(op, a, b, min(w, x, y, z), max(w, x, y, z))
}

// ordered gives the operands of a symmetric operation one order, with a constant last.
func ordered(a, b *Node) (*Node, *Node) {
	if b.op != opConstant && (a.op == opConstant || a.id > b.id) {
		return b, a
	}
	return a, b
}

// Add returns a + b.
func (g *Graph) Add(a, b *Node) *Node {
	if a, b = ordered(a, b); b.is(0) {
		return a
	}
	return g.arithmetic(corners(opAdd, a, b))
}

// PlainZero returns a, with 0 in place of -0. Elsewhere the sign of a zero is not kept.
func (g *Graph) PlainZero(a *Node) *Node {
	return g.add(pair(opAdd, a, g.False, a.Lo, a.Hi))
}

// Sub returns a - b.
func (g *Graph) Sub(a, b *Node) *Node {
	if b.is(0) {
		return a
	} else if a.is(0) && b.op == opConstant {
		return g.Constant(-b.Lo)
	}
	return g.arithmetic(corners(opSub, a, b))
}

// Mul returns a * b.
func (g *Graph) Mul(a, b *Node) *Node {
	if a, b = ordered(a, b); b.is(1) {
		return a
	}
	return g.arithmetic(corners(opMul, a, b))
}

// Div returns a / b, which is wild where b is 0.
func (g *Graph) Div(a, b *Node) *Node {
	if b.is(1) {
		return a
	} else if b.is(-1) {
		return g.Sub(g.False, a)
	} else if fraction, power := math.Frexp(b.Lo); b.op == opConstant && fraction == 0.5 && power > 0 {
		return g.Mul(a, g.Constant(1/b.Lo))
	}
	n := corners(opDiv, a, b)
	if b.Lo <= 0 && b.Hi >= 0 {
		n.Wild, n.Hi = true, math.Inf(1)
		if b.whole {
			n.Hi = max(-a.Lo, a.Hi)
		}
		n.Lo = -n.Hi
	}
	n.whole = false
	return g.arithmetic(n)
}

// Floor rounds down.
func (g *Graph) Floor(a *Node) *Node {
	if a.whole {
		return a
	}
	return g.arithmetic(Node{identity: identity{op: opFloor, a: a}, Lo: math.Floor(a.Lo), Hi: math.Floor(a.Hi), whole: true})
}

// Quotient returns a / b rounded down, if both are whole and b is a positive constant.
func (g *Graph) Quotient(a, b *Node) (*Node, bool) {
	if !a.whole || max(-a.Lo, a.Hi) > tame || b.op != opConstant || !b.whole || b.Lo < 1 {
		return nil, false
	}
	// Multiplying is quicker. The half keeps its rounding from crossing a whole number.
	return g.add(Node{identity: identity{op: opScale, a: a, b: g.Constant(1 / b.Lo), c: g.Constant(0.5)}, Lo: math.Floor(a.Lo / b.Lo), Hi: math.Floor(a.Hi / b.Lo), whole: true}), true
}

// Sqrt returns the square root, which is wild where a is negative.
func (g *Graph) Sqrt(a *Node) *Node {
	return g.arithmetic(Node{identity: identity{op: opSqrt, a: a}, Lo: math.Sqrt(max(a.Lo, 0)), Hi: math.Sqrt(a.Hi), Wild: a.Lo < 0})
}

// Mod returns what is left of a by a floored division by b, given the quotient, if both are known to be whole.
func (g *Graph) Mod(a, b, quotient *Node) (*Node, bool) {
	product := g.Mul(b, quotient)
	if !a.whole || !b.whole || product.Wild {
		return nil, false
	} else if product.is(0) || a.op == opConstant && product.op == opConstant {
		return g.Sub(a, product), true
	}
	// The bounds hold only for this use of the difference, so it has a name of its own.
	n := pair(opSub, a, product, min(b.Lo+1, 0), max(b.Hi-1, 0))
	n.name = "mod"
	n.c = b
	return g.add(n), true
}

// Min returns the lesser.
func (g *Graph) Min(a, b *Node) *Node { return g.extreme(opMin, a, b) }

// Max returns the greater.
func (g *Graph) Max(a, b *Node) *Node { return g.extreme(opMax, a, b) }

func (g *Graph) extreme(op op, a, b *Node) *Node {
	if a, b = ordered(a, b); b.Hi <= a.Lo {
		a, b = b, a
	}
	if a == b || a.Hi <= b.Lo {
		if op == opMin {
			return a
		}
		return b
	}
	n := corners(op, a, b)
	n.truth = a.truth && b.truth
	return g.add(n)
}

func (g *Graph) test(op op, a, b *Node) *Node {
	return g.add(Node{identity: identity{op: op, a: a, b: b}, Hi: 1, whole: true, truth: true})
}

// IsWild returns whether a wild node's value is not to be trusted.
func (g *Graph) IsWild(a *Node) *Node { return g.test(opWild, a, nil) }

// Less returns whether a < b. The ways to ask who won a town all give one node.
func (g *Graph) Less(a, b *Node) *Node {
	whole := a.whole && b.whole
	switch {
	case a.Hi < b.Lo:
		return g.True
	case a.Lo >= b.Hi || a == b:
		return g.False
	case a.op == opSub && b.is(0):
		return g.Less(a.a, a.b)
	case b.op == opSub && a.is(0):
		return g.Less(b.b, b.a)
	case whole && b.is(1):
		return g.Not(g.Less(g.False, a))
	case whole && a.is(-1):
		return g.Not(g.Less(b, g.False))
	case whole && b.op == opAdd && b.b.is(1):
		return g.Not(g.Less(b.a, a))
	case a.is(0) && b.truth:
		return b
	}
	return g.test(opLess, a, b)
}

// Equal returns whether a == b.
func (g *Graph) Equal(a, b *Node) *Node {
	switch a, b = ordered(a, b); {
	case a == b:
		return g.True
	case a.Hi < b.Lo || b.Hi < a.Lo:
		return g.False
	case a.op == opSub && b.is(0):
		return g.Equal(a.a, a.b)
	case a.truth && b.is(0):
		return g.Not(a)
	case a.truth && b.is(1):
		return a
	}
	return g.test(opEqual, a, b)
}

// Not negates a truth.
func (g *Graph) Not(a *Node) *Node {
	switch a.op {
	case opConstant:
		return g.Constant(1 - a.Lo)
	case opNot:
		return a.a
	}
	return g.test(opNot, a, nil)
}

func opposite(a, b *Node) bool { return a.op == opNot && a.a == b || b.op == opNot && b.a == a }

// exclusive reports whether two truths are a < b and b < a, as in an if and its elif.
func exclusive(x, y *Node) bool { return x.op == opLess && y.op == opLess && x.a == y.b && x.b == y.a }

// And joins two truths.
func (g *Graph) And(a, b *Node) *Node {
	if opposite(a, b) {
		return g.False
	}
	return g.Min(a, b)
}

// Or joins two truths. Two paths that parted at one test give the path before it.
func (g *Graph) Or(a, b *Node) *Node {
	if opposite(a, b) {
		return g.True
	}
	if a.op == opMin && b.op == opMin {
		for _, x := range [][2]*Node{{a.a, a.b}, {a.b, a.a}} {
			if x[0] == b.a && opposite(x[1], b.b) || x[0] == b.b && opposite(x[1], b.a) {
				return x[0]
			}
		}
	}
	return g.Max(a, b)
}

// Select returns a where a truth holds, and b elsewhere.
func (g *Graph) Select(when, a, b *Node) *Node {
	switch {
	case when == g.True || a == b:
		return a
	case when == g.False:
		return b
	case when.op == opNot:
		return g.Select(when.a, b, a)
	case b.op == opSelect && b.c == a && exclusive(when, b.a):
		return b
	case a.truth && b == g.False:
		return g.And(when, a)
	case b.truth && a == g.True:
		return g.Or(when, b)
	case b.truth && a == g.False:
		return g.And(g.Not(when), b)
	case when.op == opLess && when.a == a && when.b == b:
		return g.Min(a, b)
	case when.op == opLess && when.a == b && when.b == a:
		return g.Max(a, b)
	}
	return g.add(Node{identity: identity{op: opSelect, a: when, b: a, c: b}, Lo: min(a.Lo, b.Lo), Hi: max(a.Hi, b.Hi), whole: a.whole && b.whole, truth: a.truth && b.truth})
}
