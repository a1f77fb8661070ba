package sandbox

import "go.starlark.net/syntax"

// The interpreter counts an operator as one step, however much it builds. So
// the tree is rewritten to call a metered builtin wherever the work can grow
// with the operands. Their names begin with $, which no script can write.

func ident(name string, at syntax.Position) *syntax.Ident {
	return &syntax.Ident{NamePos: at, Name: name}
}

func call(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: ident(name, at), Lparen: at, Args: args, Rparen: at}
}

func assign(target, value syntax.Expr, at syntax.Position) syntax.Stmt {
	return &syntax.AssignStmt{OpPos: at, Op: syntax.EQ, LHS: target, RHS: value}
}

// Unparen returns an expression without the brackets around it.
func Unparen(e syntax.Expr) syntax.Expr {
	if paren, ok := e.(*syntax.ParenExpr); ok {
		return Unparen(paren.X)
	}
	return e
}

func meterBlock(stmts []syntax.Stmt) (metered []syntax.Stmt) {
	for _, stmt := range stmts {
		metered = append(metered, meterStatement(stmt)...)
	}
	return metered
}

func meterStatement(stmt syntax.Stmt) []syntax.Stmt {
	switch s := stmt.(type) {
	case *syntax.AssignStmt:
		meterTarget(s.LHS)
		s.RHS = meter(s.RHS)
		at, operator := s.OpPos, "$"+s.Op.String()
		if s.Op == syntax.EQ {
			break
		}
		switch target := Unparen(s.LHS).(type) {
		case *syntax.Ident:
			return []syntax.Stmt{assign(target, call(operator, at, ident(target.Name, at), s.RHS), at)}
		case *syntax.IndexExpr:
			item := func() syntax.Expr {
				return &syntax.IndexExpr{X: ident("$x", at), Lbrack: at, Y: ident("$i", at), Rbrack: at}
			}
			return []syntax.Stmt{assign(ident("$x", at), target.X, at), assign(ident("$i", at), target.Y, at), assign(item(), call(operator, at, item(), s.RHS), at)}
		}
	case *syntax.DefStmt:
		meterEach(s.Params)
		s.Body = meterBlock(s.Body)
	case *syntax.ExprStmt:
		s.X = meter(s.X)
	case *syntax.IfStmt:
		s.Cond, s.True, s.False = meter(s.Cond), meterBlock(s.True), meterBlock(s.False)
	case *syntax.ForStmt:
		meterTarget(s.Vars)
		s.X, s.Body = meter(s.X), meterBlock(s.Body)
	case *syntax.ReturnStmt:
		s.Result = meter(s.Result)
	}
	return []syntax.Stmt{stmt}
}

func meterTarget(target syntax.Expr) {
	for _, part := range Targets(target) {
		meterTarget(part)
	}
	if item, ok := Unparen(target).(*syntax.IndexExpr); ok {
		meter(item)
	}
}

func meterEach(list []syntax.Expr) {
	for i := range list {
		list[i] = meter(list[i])
	}
}

func meter(expr syntax.Expr) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.BinaryExpr:
		e.X, e.Y = meter(e.X), meter(e.Y)
		// EQ is a keyword argument, or a parameter's default.
		if e.Op != syntax.AND && e.Op != syntax.OR && e.Op != syntax.EQ {
			return call("$"+e.Op.String(), e.OpPos, e.X, e.Y)
		}
	case *syntax.UnaryExpr:
		e.X = meter(e.X)
		if e.Op == syntax.MINUS || e.Op == syntax.PLUS {
			e.X = call("$number", e.OpPos, e.X)
		}
	case *syntax.CallExpr:
		e.Fn = meter(e.Fn)
		meterEach(e.Args)
		for _, arg := range e.Args {
			if spread, ok := arg.(*syntax.UnaryExpr); ok && (spread.Op == syntax.STAR || spread.Op == syntax.STARSTAR) {
				spread.X = call("$whole", spread.OpPos, spread.X)
			}
		}
	case *syntax.DotExpr:
		return call("$getattr", e.Dot, meter(e.X), &syntax.Literal{Token: syntax.STRING, TokenPos: e.NamePos, Value: e.Name.Name})
	case *syntax.SliceExpr:
		e.X, e.Lo, e.Hi, e.Step = meter(e.X), meter(e.Lo), meter(e.Hi), meter(e.Step)
		return call("$whole", e.Lbrack, e)
	case *syntax.TupleExpr:
		// Hashing and freezing a tuple visit all of it, where nothing can meter them.
		meterEach(e.List)
		return call("$tuple", syntax.Start(e), e)
	case *syntax.Comprehension:
		e.Body = meter(e.Body)
		for _, clause := range e.Clauses {
			switch c := clause.(type) {
			case *syntax.ForClause:
				meterTarget(c.Vars)
				c.X = meter(c.X)
			case *syntax.IfClause:
				c.Cond = meter(c.Cond)
			}
		}
	case *syntax.CondExpr:
		e.Cond, e.True, e.False = meter(e.Cond), meter(e.True), meter(e.False)
	case *syntax.DictEntry:
		e.Key, e.Value = meter(e.Key), meter(e.Value)
	case *syntax.DictExpr:
		meterEach(e.List)
	case *syntax.IndexExpr:
		e.X, e.Y = meter(e.X), meter(e.Y)
	case *syntax.LambdaExpr:
		meterEach(e.Params)
		e.Body = meter(e.Body)
	case *syntax.ListExpr:
		meterEach(e.List)
	case *syntax.ParenExpr:
		e.X = meter(e.X)
	}
	return expr
}
