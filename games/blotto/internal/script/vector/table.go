package vector

import "math"

// maxPairs bounds a table at 3^12 entries, or 4 MB. A larger one would miss
// the cache so often that computing the entry is as quick.
const maxPairs = 12

// maxFilling is the most nanoseconds that a table may take to fill, since even the shortest command waits for it.
const maxFilling = 3e8

// maxTabulated is the most whole numbers at which a function is worked out in advance.
const maxTabulated = 2048

// Lookup returns table[index], which is wild where the entry is. An index out of range gives anything.
func (g *Graph) Lookup(table []float64, index *Node) *Node {
	n := Node{identity: identity{op: opLookup, a: index, bits: uint64(len(g.nodes))}, Lo: math.Inf(1), Hi: math.Inf(-1), whole: true, table: table}
	for _, x := range table {
		if math.Abs(x) <= Exact {
			n.Lo, n.Hi, n.whole = min(n.Lo, x), max(n.Hi, x), n.whole && x == math.Floor(x)
		} else {
			n.Wild = true
		}
	}
	g.Work += len(table) / 16
	return g.arithmetic(n)
}

// Call returns f(a, b). One name always stands for one function.
func (g *Graph) Call(name string, f func(x, y float64) float64, a, b *Node) *Node {
	id := identity{op: opCall, a: a, b: b, name: name}
	if old := g.nodes[id]; old != nil {
		return old
	}
	varying, at := a, func(x float64) float64 { return f(x, b.Lo) }
	if a.op == opConstant {
		varying, at = b, func(y float64) float64 { return f(a.Lo, y) }
	}
	few := varying.op == opConstant || varying.whole && varying.Hi-varying.Lo < maxTabulated
	if !few || a.op != opConstant && b.op != opConstant || math.IsInf(varying.Lo, 0) {
		return g.add(Node{identity: id, Lo: -tame, Hi: tame, Wild: true, apply: f})
	}
	table := make([]float64, int(varying.Hi-varying.Lo)+1)
	for i := range table {
		table[i] = at(varying.Lo + float64(i))
	}
	g.Work += len(table) / 2
	index := g.False
	if len(table) > 1 {
		index = g.Sub(varying, g.Constant(varying.Lo))
	}
	g.nodes[id] = g.Lookup(table, index)
	return g.nodes[id]
}

// CanTabulate reports whether a node, of 2×pairs inputs, uses them only to
// compare input i with input pairs+i, and has few enough outcomes to list.
func CanTabulate(pairs int, output *Node) bool {
	for _, n := range needed(output) {
		if n.op == opInput && n == output {
			return false
		}
		if (n.op == opLess || n.op == opEqual) && n.a.op == opInput && n.b.op == opInput && max(n.a.bits, n.b.bits)-min(n.a.bits, n.b.bits) == uint64(pairs) {
			continue
		}
		_, operands := n.lowered()
		for _, operand := range operands {
			if operand != nil && operand.op == opInput {
				return false
			}
		}
	}
	lane, _ := NewProgram(2*pairs, output).Nanoseconds()
	return pairs <= maxPairs && lane*math.Pow(3, float64(pairs)) <= maxFilling
}

// Tabulate returns a program that looks up a node that [CanTabulate] accepts, whose
// inputs may reach 2. Its second output is the node's value with each pair swapped.
func Tabulate(pairs int, output *Node) *Program {
	g := NewGraph()
	index, size := g.False, 1
	for i := range pairs {
		size *= 3
		index = g.add(Node{identity: identity{op: opDigit, a: index, b: g.Input(i, Exact, false), c: g.Input(pairs+i, Exact, false)}, Hi: float64(size - 1)})
	}
	table := make([]float64, size)
	p := NewProgram(2*pairs, output)
	r := p.Borrow()
	for from := 0; from < size; from += Lanes {
		for lane := range Lanes {
			for i, rest := pairs-1, from+lane; i >= 0; i, rest = i-1, rest/3 {
				r.Blocks[i][lane], r.Blocks[pairs+i][lane] = float64(rest%3), 1
			}
		}
		p.Run(r)
		copy(table[from:], p.Output(r, 0)[:])
	}
	at := func(index *Node) *Node {
		return g.add(Node{identity: identity{op: opLookup, a: index}, Wild: true, table: table})
	}
	return NewProgram(2*pairs, at(index), at(g.Sub(g.Constant(float64(size-1)), index)))
}

// TableNanoseconds states the cost of one lane of a program from [Tabulate].
func TableNanoseconds(pairs int) float64 { return float64(200+30*pairs) / 100 }
