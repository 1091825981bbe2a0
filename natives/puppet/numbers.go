package puppet

func numberFunctions() []*Function { return nil }
