import { testHungApp } from '../hung-app.ts';

testHungApp();
