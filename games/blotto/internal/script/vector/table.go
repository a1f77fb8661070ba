package vector

// maxPairs bounds a table at 3^12 entries, or 4 MB. A larger one would miss
// the cache so often that computing the entry is as quick.
const maxPairs = 12

// OnlyCompares reports whether a node, of 2×pairs inputs, uses them only to
// compare input i with input pairs+i, and has few enough outcomes to list.
func OnlyCompares(pairs int, output *Node) bool {
	for _, n := range needed(output) {
		if n.op == opInput && n == output {
			return false
		}
		if (n.op == opLess || n.op == opEqual) && n.a.op == opInput && n.b.op == opInput && max(n.a.bits, n.b.bits)-min(n.a.bits, n.b.bits) == uint64(pairs) {
			continue
		}
		for _, operand := range []*Node{n.a, n.b, n.c} {
			if operand != nil && operand.op == opInput {
				return false
			}
		}
	}
	return pairs <= maxPairs
}

// Tabulate returns a program that looks up a node that [OnlyCompares], whose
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
