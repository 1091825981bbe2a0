package puppet

func digestFunctions() []*Function { return nil }
