package syntax

// MarkDiscarded sets [Resource.Discarded] on the statements of a body whose own value nobody takes, such as a class's,
// and on those in their branches. It must be called before the tree is shared.
func MarkDiscarded(body *Block) {
	if body == nil {
		return
	}
	for _, statement := range body.Statements {
		switch statement := statement.(type) {
		case *Resource:
			statement.Discarded = true
		case *If:
			MarkDiscarded(statement.Then)
			MarkDiscarded(statement.Else)
		case *Case:
			for i := range statement.Options {
				MarkDiscarded(statement.Options[i].Body)
			}
		}
	}
}
