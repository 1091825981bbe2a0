package puppet

func stringFunctions() []*Function { return nil }
