version: 1
actors:
  city: { map: example-city.tmj }
  bed: { count: 30, object: { action: sleep, satisfies: { tiredness: 1 } } }
  stall: { count: 30, object: { action: eat, satisfies: { hunger: 1 }, slots: 3 } }
  folk: { count: 20, agent: { needs: { hunger: 150, tiredness: 200, company: 200 } } }
