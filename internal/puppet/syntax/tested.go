package syntax

// markTested sets [Access.Tested] on the accesses directly inside e of which e only asks whether there is a value,
// and [Access.Offered] on those among the arguments of a call.
func markTested(e Expr) {
	switch e := e.(type) {
	case *If:
		tested(e.Test)
	case *Case:
		tested(e.Test)
	case *Selector:
		tested(e.Test)
	case *Unary:
		if e.Op == OpNot {
			tested(e.Operand)
		}
	case *Binary:
		_, ofPattern := Unparen(e.Right).(*Literal) // a string or a regular expression, where undef is an error
		switch {
		case e.Op == OpAnd, e.Op == OpOr, (e.Op == OpMatch || e.Op == OpNotMatch) && !ofPattern:
			tested(e.Left)
			tested(e.Right)
		case (e.Op == OpEqual || e.Op == OpNotEqual) && (isUndef(e.Left) || isUndef(e.Right)):
			tested(e.Left)
			tested(e.Right)
		}
	case *Call:
		if len(e.Args) > 0 && (e.Name == "lest" || e.Name == "then" || e.Name == "empty" || e.Name == "dig" || e.Name == "get") {
			tested(e.Args[0])
		}
		for _, argument := range e.Args[:max(len(e.Args)-1, 0)] {
			if access, ok := argument.(*Access); ok {
				access.Offered = e
			}
		}
	}
}

func tested(e Expr) {
	if access, ok := Unparen(e).(*Access); ok {
		access.Tested = true
	}
}

func isUndef(e Expr) bool {
	literal, ok := Unparen(e).(*Literal)
	return ok && literal.Value == nil
}
