package puppet

func iterationFunctions() []*Function { return nil }
