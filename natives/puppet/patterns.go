package puppet

func patternFunctions() []*Function { return nil }
