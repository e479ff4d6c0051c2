import { testHungApp } from '../hung-app.js';

testHungApp();
